import time
from datetime import UTC, date, datetime

import pytest

from agent.encounter import MEMORY_COOKIE
from agent.memory import Memory
from content.dates import day_tag
from content.models import Item, Status
from members.models import SiteSettings, Visitor
from tests.cast import client_of, make_item
from tests.participation.moderation.desk import Desk


def come_back(client):
    """As if the items so far had arrived two hours ago, and the visitor had left one hour ago."""
    Item.objects.all().change(arrived=time.time() - 7200)
    client.cookies[MEMORY_COOKIE] = Memory(seen=int(time.time()) - 3600).to_cookie()


def test_home_leads_with_an_item_whose_vote_enters_the_stream(jokes, client):
    for _ in range(8):
        make_item(jokes)
    page = client.get("/")
    item = page.context["item"]
    assert (page.context["news"], Visitor.objects.count()) == (None, 0)
    assert f'action="/i/{item.pk}/vote/?from=all"' in page.text
    assert 'loading="lazy"' not in page.text
    assert [client.get("/").context["item"] for _ in range(3)] == [item] * 3
    assert client.post(f"/i/{item.pk}/vote/?from=all", {"value": 5}).url.endswith("?from=all")
    later = client.get("/")
    assert later.context["item"] != item
    assert 'loading="lazy"' in later.text


def test_home_offers_nothing_that_has_their_vote_or_is_theirs(jokes, member):
    client = client_of(member)
    make_item(jokes, uploader=member)
    client.post(f"/i/{make_item(jokes).pk}/vote/", {"value": 5})
    assert client.get("/").context["item"] is None


def test_home_says_what_has_arrived_all_through_a_visit(jokes, client, newcomer, moderator):
    old = make_item(jokes)
    late = make_item(jokes, uploader=newcomer, status=Status.WAITING)
    come_back(client)
    Desk(moderator).decide(late, "approve")
    imported = make_item(jokes, created=datetime(2020, 1, 1, tzinfo=UTC))
    make_item(jokes, mature=True)
    client.get(old.get_absolute_url())
    page = client.get("/")
    assert "2 new items since your last visit" in page.text
    arrived = client.get(f"/new/?since={page.context['news'].since}").context["entries"]
    assert [entry.item for entry in arrived] == [late, imported]
    client.post(f"/i/{late.pk}/vote/", {"value": 5})
    assert "1 new item since your last visit" in client.get("/").text


@pytest.mark.parametrize(("zone", "day"), [("UTC", "30 Jun"), ("Europe/Athens", "1 Jul")])
def test_dates_follow_the_sites_time_zone(db, zone, day):
    SiteSettings(time_zone=zone).save()
    assert f">{day} 2020<" in day_tag(datetime(2020, 6, 30, 21, 30, tzinfo=UTC))
    site = SiteSettings.current()
    assert ">today<" in day_tag(site.midnight(site.today()))


def test_midnight_follows_summer_time():
    athens = SiteSettings(time_zone="Europe/Athens")
    hours = [athens.midnight(date(2026, month, 1)).astimezone(UTC).hour for month in (1, 7)]
    assert hours == [22, 21]
