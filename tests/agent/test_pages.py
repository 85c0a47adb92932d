import time
from datetime import UTC, datetime, timedelta, timezone
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from agent import encounter
from agent.conditions import CONDITIONS, DAY
from agent.encounter import MEMORY_COOKIE
from agent.library import repertoires
from agent.memory import Memory
from agent.places import FEATURES
from agent.repertoire import Remark
from members.visitors import change_preferences
from participation.accounts.preferences import PreferencesForm
from runtime import local_caches
from tests.cast import client_of, make_item, make_member, visitor_behind, vote
from voting import ballot


@pytest.fixture(autouse=True)
def _seeded():
    encounter._chance.seed(0)


def freddy(response):
    return LexborHTMLParser(response.text).css_first("#freddy")


def words(response):
    return freddy(response).text().strip()


def record(response):
    return response.wsgi_request.freddy.situation


def spoken(response, language="en"):
    return repertoires()[language].by_key[response.wsgi_request.freddy.memory.said[0]]


def cast(client, item, value):
    return client.post(f"/i/{item.pk}/vote/", {"value": value}, headers={"HX-Request": "true"})


def wind_back(client, seconds):
    memory = Memory.from_cookie(client.cookies[MEMORY_COOKIE].value)
    memory.seen -= seconds
    client.cookies[MEMORY_COOKIE] = memory.to_cookie()


@pytest.mark.parametrize("language", ["en", "el"])
def test_sixty_varied_votes_meet_forty_remarks_and_twenty_faces(jokes, language):
    chance, client = Random(2), client_of(headers={"Accept-Language": language})
    pages = [
        cast(client, item, chance.randint(1, 10))
        for item in [make_item(jokes) for _ in range(61)][:60]
    ]
    remarks = [spoken(page, language).text for page in pages]
    assert len(set(remarks)) >= 40
    assert len({freddy(page).css_first("img").attributes["src"] for page in pages}) >= 20
    assert all(text not in remarks[max(0, page - 10) : page] for page, text in enumerate(remarks))
    assert len(client.cookies[MEMORY_COOKIE].value) < 250


def test_he_perceives_the_vote_the_item_the_run_and_the_others(client, jokes):
    first, second, _ = make_item(jokes), make_item(jokes, body="one two three"), make_item(jokes)
    vote(second, 2, 3, 7)
    cast(client, first, 5)
    seen = record(cast(client, second, 9)).vote
    assert (seen.value, seen.before, seen.total, seen.average) == (9, (5,), 2, 7)
    assert (seen.others, seen.crowd, seen.words, seen.kind) == (3, 4, 3, "text")
    assert seen.seconds > 0


def test_without_javascript_he_reacts_to_a_vote_once(client, jokes):
    item, _ = make_item(jokes), make_item(jokes)
    address = client.post(f"/i/{item.pk}/vote/", {"value": 8})["Location"]
    assert spoken(client.get(address)).condition.name == "first_vote"
    assert record(client.get(address)).vote is None


def test_he_owns_up_to_his_guess_in_the_game(client, jokes):
    address = reverse("taste:guess", args=[make_item(jokes).pk])
    cast(client, make_item(jokes), 5)
    client.get(address)
    reveal = client.post(address, {"value": 1}, follow=True)
    assert record(reveal).vote.guess == visitor_behind(client).guesses.get().guess
    assert spoken(reveal).condition.name.startswith("guessed_")


def test_he_adds_no_query_to_a_vote(client, jokes, monkeypatch):
    items = [make_item(jokes) for _ in range(6)]

    def queries(item):
        with local_caches.as_when_serving(), CaptureQueriesContext(connection) as captured:
            page = cast(client, item, 7)
        return len(captured), words(page)

    cast(client, items[0], 7)
    cast(client, items[1], 7)
    with_him, remark = queries(items[2])
    monkeypatch.setattr("voting.views.page.perceive", lambda *_: None)
    monkeypatch.setattr(encounter.Encounter, "react", lambda *_: encounter.Reaction("asleep"))
    assert remark
    assert queries(items[3]) == (with_him, "")


def test_he_greets_a_member_by_name_which_stays_text(db):
    member = make_member("maria")
    type(member).objects.update(username="<b>{value}[x]")
    page = client_of(member).get("/")
    assert "<b>{value}[x]" in words(page)
    assert not freddy(page).css("b, a")


def test_he_counts_the_days_since_the_last_visit(client, db):
    assert spoken(client.get("/")).condition.name == "first_visit"
    wind_back(client, 5 * DAY)
    assert "5 days" in words(client.get("/"))


def test_he_does_not_say_that_you_were_away_if_you_voted_on_another_device(member, jokes):
    client = client_of(member)
    client.get("/")
    wind_back(client, 20 * DAY)
    ballot.cast(visitor_behind(client, member), make_item(jokes), 5)
    assert spoken(client.get("/")).condition.name == "member_arrives"


@pytest.mark.parametrize("minutes", [-480, 0, 345, 840])
def test_he_knows_the_visitors_own_time(client, db, monkeypatch, minutes):
    now = datetime(2030, 3, 4, 2, 30, tzinfo=UTC)
    monkeypatch.setattr(time, "time", now.timestamp)
    client.cookies["utc_offset"] = str(minutes)
    situation, local = record(client.get("/")), now.astimezone(timezone(timedelta(minutes=minutes)))
    assert (situation.weekday, situation.hour) == (local.weekday(), local.hour)


@pytest.mark.parametrize("junk", ["", "x", "9" * 5000, "1.2.3.4.5.é", "99999999999.0.0.0.9.a"])
def test_damaged_cookies_do_no_harm(client, db, junk):
    client.cookies[MEMORY_COOKIE] = client.cookies["utc_offset"] = junk
    page = client.get("/")
    assert words(page)
    assert record(page).hour is None


@pytest.mark.parametrize("feature", FEATURES)
def test_a_tip_leads_to_its_feature_and_stops_once_that_is_tried(
    member, jokes, monkeypatch, feature
):
    client, address = client_of(member), make_item(jokes).get_absolute_url()
    tip = Remark("tip", CONDITIONS[f"tip_{feature}"], "idea", "Try [this].")
    with monkeypatch.context() as patch:
        patch.setattr(encounter, "choose", lambda *_: tip)
        page = client.get(address)
    assert feature in record(page).untried
    arrival = client.get(freddy(page).css_first("a").attributes["href"], follow=True)
    assert arrival.status_code == 200
    assert feature not in record(client.get(address)).untried


@pytest.mark.parametrize(
    ("talk", "speaks"), [("chatty", [True, True]), ("brief", [True, False]), ("quiet", [False] * 2)]
)
def test_he_talks_as_much_as_the_visitor_likes(client, jokes, talk, speaks):
    items = [make_item(jokes) for _ in range(3)]
    assert PreferencesForm.base_fields["talk"].valid_value(talk)
    change_preferences(visitor_behind(client), talk=talk)
    pages = [cast(client, item, 6) for item in items[:2]]
    assert [bool(words(page)) for page in pages] == speaks
    assert all(freddy(page).css_first("img") for page in pages)
