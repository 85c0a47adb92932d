import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from content.favourites import saving
from content.models import Item, Status
from members.models import Visitor
from runtime import local_caches
from tests.cast import at_once, make_item, visitor_behind
from tests.members.actions import cast, cookies_of
from voting.deleting import delete_items


def favour(client, item, saved="yes", **meta):
    return client.post(f"/i/{item.pk}/favourite/", {"saved": saved}, **meta)


def listed(client):
    return [item for _, item, _ in client.get("/favourites/").context["entries"]]


def test_a_favourite_stays_one_after_a_vote_and_a_double_click(client, jokes):
    older, item = make_item(jokes), make_item(jokes)
    for chosen in (older, item, item):
        assert favour(client, chosen).url == chosen.get_absolute_url()
    cast(client, item, 9)
    assert listed(client) == [item, older]
    assert listed(Client()) == []


def test_the_button_shows_its_state_and_undoes_it(client, jokes):
    item = make_item(jokes)
    assert 'value="no" aria-pressed="true"' in favour(client, item, HTTP_HX_REQUEST="true").text
    assert 'value="no" aria-pressed="true"' in client.get(item.get_absolute_url()).text
    favour(client, item, "no")
    assert 'value="yes" aria-pressed="false"' in client.get(item.get_absolute_url()).text


def test_what_is_not_public_cannot_be_saved(client, jokes):
    assert favour(client, make_item(jokes, status=Status.WAITING)).status_code == 404
    assert not Visitor.objects.exists()


def test_an_item_that_has_gone_shows_nothing_and_can_be_removed(client, jokes):
    removed, deleted = make_item(jokes), make_item(jokes)
    for item in (removed, deleted):
        favour(client, item)
    Item.objects.filter(pk=removed.pk).change(status=Status.REMOVED)
    delete_items([deleted.pk])
    assert listed(client) == [None]
    for item in (removed, deleted):
        client.post(f"/favourites/{item.pk}/remove/")
    assert listed(client) == []


def test_a_merged_favourite_leads_to_the_original(client, jokes):
    original, copy, copy_of_copy = [make_item(jokes) for _ in range(3)]
    favour(client, copy_of_copy)
    for item, into in [(copy_of_copy, copy), (copy, original)]:
        Item.objects.filter(pk=item.pk).change(status=Status.MERGED, merged_into=into)
    assert listed(client) == [original]


def test_a_mature_favourite_is_veiled_in_the_list(client, jokes):
    favour(client, make_item(jokes, body="Saucy.", mature=True))
    assert "Saucy." not in client.get("/favourites/").text


def test_past_the_limit_nothing_is_lost(client, jokes, monkeypatch):
    monkeypatch.setattr(saving, "MOST_FAVOURITES", 2)
    first, second, third = [make_item(jokes) for _ in range(3)]
    for item in (first, second, second):
        assert favour(client, item).status_code == 302
    assert "room for 2" in favour(client, third).text
    assert listed(client) == [second, first]


def test_the_star_and_the_list_follow_a_merge_and_its_undoing(client, jokes):
    original, copy, other_copy = [make_item(jokes) for _ in range(3)]
    copies = Item.objects.filter(pk__in=[copy.pk, other_copy.pk])
    for item in (copy, other_copy):
        favour(client, item)
    assert 'aria-pressed="true"' not in client.get(original.get_absolute_url()).text
    copies.change(status=Status.MERGED, merged_into=original)
    assert 'value="no" aria-pressed="true"' in client.get(original.get_absolute_url()).text
    assert listed(client) == [original]
    copies.change(status=Status.PUBLISHED, merged_into=None)
    assert listed(client) == [other_copy, copy]
    copies.change(status=Status.MERGED, merged_into=original)
    favour(client, original, "no")
    assert listed(client) == []


def test_favourites_add_no_queries_as_they_grow(client, jokes):
    items = [make_item(jokes) for _ in range(20)]

    def queries(address):
        client.get(address)
        with local_caches.as_when_serving(), CaptureQueriesContext(connection) as captured:
            client.get(address)
        return len(captured)

    visitor_behind(client)
    item_page = queries(items[0].get_absolute_url())
    favour(client, items[0])
    short_list = queries("/favourites/")
    for item in items:
        favour(client, item)
    assert (queries(items[0].get_absolute_url()), queries("/favourites/")) == (
        item_page,
        short_list,
    )


@pytest.mark.django_db(transaction=True)
def test_favourites_from_several_tabs_at_once_are_all_kept(client, jokes):
    client.get("/")
    items, tabs = [make_item(jokes) for _ in range(5)], [Client() for _ in range(5)]
    for tab in tabs:
        tab.cookies.load(cookies_of(client))
    at_once(*[lambda pair=pair: favour(*pair) for pair in zip(tabs, items, strict=True)])
    assert set(listed(client)) == set(items)
