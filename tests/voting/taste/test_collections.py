import pytest

from content.models import Item, Status
from myfreddy.models import CacheEntry
from tests.cast import client_of, make_item, visitor_behind
from voting import ballot
from voting.taste.methods import collection_choices
from voting.taste.models import TasteSettings
from voting.taste.training import retrain


def page(client, query=""):
    return client.get(f"/s/jokes/for-you/{query}").context["recommendations"]


def items_on(client, query=""):
    return [each.item for each in page(client, query)]


@pytest.mark.parametrize("method", dict(collection_choices()))
def test_opposite_votes_get_opposite_collections(client, camps, cat_lover, method):
    TasteSettings(collection_method=method, neighbours=4).save()
    retrain()
    other = client_of()
    ballot.cast(visitor_behind(other), camps.lawyers[0], 10)
    ballot.cast(visitor_behind(other), camps.cats[0], 1)
    assert set(items_on(client)[:7]) == set(camps.cats[3:])
    assert set(items_on(other)[:9]) == set(camps.lawyers[1:])


def test_the_reason_names_the_vote_that_weighed_most(client, camps):
    visitor = visitor_behind(client)
    for item, value in (camps.cats[0], 6), (camps.cats[1], 10), (camps.lawyers[0], 5):
        ballot.cast(visitor, item, value)
    assert f"your 10 for “{camps.cats[1].title}”" in page(client)[0].reason


def test_a_low_vote_can_be_the_reason(client, camps):
    ballot.cast(visitor_behind(client), camps.lawyers[0], 1)
    assert f"unlike “{camps.lawyers[0].title}”, and your 1" in page(client)[0].reason


def test_a_reason_does_not_name_an_item_that_was_removed(client, camps):
    ballot.cast(visitor_behind(client), camps.cats[1], 10)
    Item.objects.filter(pk=camps.cats[1].pk).change(status=Status.REMOVED)
    assert "your 10 for another item" in page(client)[0].reason


def test_newcomers_share_one_list_of_the_crowds_favourites(camps):
    reasons = {page(client_of())[0].reason for _ in range(3)}
    assert len(reasons) == 1
    assert reasons.pop().startswith("Its 10 votes average")
    assert CacheEntry.objects.filter(key__contains="collection").count() == 1


def test_voting_on_all_of_page_one_leaves_no_gap_and_no_repeat(client, camps):
    first = items_on(client)
    for item in first:
        client.post(f"/i/{item.pk}/vote/", {"value": 3})
    second = items_on(client, "?page=2")
    assert sorted(first + second, key=lambda item: item.pk) == camps.items
    assert {each.vote for each in page(client, "?page=1")} == {3}
    assert set(items_on(client)) == set(second)


def test_own_mature_and_removed_items_are_never_offered(jokes, member):
    make_item(jokes, uploader=member)
    make_item(jokes, mature=True)
    kept, removed = make_item(jokes, body="One"), make_item(jokes, body="Two")
    client = client_of(member)
    assert set(items_on(client)) == {kept, removed}
    Item.objects.filter(pk=removed.pk).change(status=Status.REMOVED)
    assert items_on(client, "?page=1") == [kept]


def test_an_empty_subject_says_so(client, jokes):
    assert "nothing new" in client.get("/s/jokes/for-you/?page=x").text


def test_the_api_pages_through_the_same_collection(client, camps, cat_lover):
    first, second = (
        client.get(f"/api/recommendations?subject=jokes&size=10&page={number}").json()
        for number in (1, 2)
    )
    assert (first["count"], first["next_page"], second["next_page"]) == (14, 2, None)
    results = first["results"] + second["results"]
    assert [each["id"] for each in results[:12]] == [item.pk for item in items_on(client)]
    assert results[0]["expected"] > results[-1]["expected"]
    assert "weighed most" in results[0]["reason"]
    assert client.get("/api/recommendations?subject=none").status_code == 404
