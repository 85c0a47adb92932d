"""The stream that mixes every subject."""

import pytest

from content.models import Item, Status, Subject
from members.visitors import change_preferences
from tests.cast import make_item, visitor_behind
from voting.taste.training import retrain


def subject_of(name, count, language="en"):
    subject = Subject.objects.create(name=name, language=language)
    return [make_item(subject, "", "") for _ in range(count)]


def walk(client, count, vote=lambda item: 6, **headers):
    """Vote through the stream as a browser without JavaScript does."""
    url, shown = client.get("/all/", headers=headers).url, []
    for _ in range(count):
        path, query = url.split("?")
        shown.append(Item.objects.get(pk=path.split("/")[2]))
        url = client.post(f"{path}vote/?{query}", {"value": vote(shown[-1])}, headers=headers).url
    return shown


def test_it_shows_everything_once_before_any_rerun(client, db):
    items = subject_of("Puns", 2) + subject_of("Riddles", 3)
    shown = walk(client, 6)
    assert set(shown[:5]) == set(items)
    assert shown[5] == shown[0]
    page = client.get("/all/", follow=True).text
    assert "voted on everything" in page
    assert "more elsewhere" not in page


def test_it_tries_each_subject_and_learns_which_one_they_prefer(client, db):
    puns, *_ = [subject_of(name, 20) for name in ("Puns", "Riddles", "Sayings")]
    retrain()
    shown = walk(client, 15, lambda item: 9 if item in puns else 3)
    assert len({item.subject_id for item in shown[:4]}) == 3
    assert 8 <= sum(item in puns for item in shown[3:]) < 12


def test_the_languages_that_they_seem_to_read_come_first(client, db):
    english, greek = subject_of("Puns", 4), subject_of("Ανέκδοτα", 4, "el")
    assert set(walk(client, 4, accept_language="el-GR")) == set(greek)
    assert set(walk(client, 4, accept_language="el-GR")) == set(english)


def test_hidden_subjects_and_languages_stay_out_even_if_one_was_waiting(client, db):
    puns, greek = subject_of("Puns", 2), subject_of("Ανέκδοτα", 2, "el")
    hidden = subject_of("Παροιμίες", 2, "el")[0].subject_id
    visitor = visitor_behind(client)
    assert client.get("/api/next").json()["id"] in {item.pk for item in puns}
    change_preferences(visitor, content_languages=("el",), hidden_subjects=(hidden,))
    assert set(walk(client, 4)) == set(greek)


def test_the_api_keeps_the_same_item_until_it_is_voted_on_or_removed(client, db):
    assert client.get("/api/next").status_code == 404
    subject_of("Puns", 3), subject_of("Riddles", 3)
    [first] = {client.get("/api/next").json()["id"] for _ in range(5)}
    client.post("/api/votes", {"item": first, "value": 5}, "application/json")
    second = client.get("/api/next").json()["id"]
    Item.objects.filter(pk=second).change(status=Status.REMOVED)
    assert client.get("/api/next").json()["id"] not in {first, second}


def test_the_stream_is_kept_after_a_look_at_the_comments(client, db):
    subject_of("Puns", 2)
    bare_url = client.get("/all/").url.split("?")[0]
    assert f"{bare_url}vote/?from=all" in client.get(bare_url).text


def test_the_home_pages_main_button_leads_there(client, jokes):
    assert 'href="/all/">Make me laugh' in client.get("/").text


@pytest.mark.parametrize("count", [0, 1])
def test_a_subject_that_has_run_out_offers_what_is_left_elsewhere(client, db, count):
    subject_of("Riddles", 3)
    for item in subject_of("Puns", count):
        client.post(f"/i/{item.pk}/vote/", {"value": 5})
    assert 'href="/all/">See 3 more elsewhere' in client.get("/s/puns/", follow=True).text
