import pytest

from content.models import Item, Status
from members.visitors import change_preferences
from runtime import local_caches
from tests.cast import client_of, make_item, make_subject, make_visitor, visitor_behind, vote
from voting import ballot
from voting.history import history_of
from voting.next_item import next_item, skip


def walk(client, votes, slug="jokes"):
    address, seen = client.get(f"/s/{slug}/").url, []
    for _ in range(votes):
        seen.append(int(address.split("/")[2]))
        address = client.post(f"{address}vote/", {"value": 5}).url
    return seen, address


def test_every_item_comes_once_and_then_the_longest_ago(client, jokes):
    ids = [make_item(jokes).pk for _ in range(6)]
    seen, address = walk(client, 12)
    assert sorted(seen[:6]) == ids
    assert seen[6:] == seen[:6]
    assert client.get(address).context["exhausted"]
    assert client.get("/api/next?subject=jokes").json()["again"]


def test_reloading_does_not_skip_an_item(client, jokes):
    for _ in range(30):
        make_item(jokes)
    _, address = walk(client, 1)
    assert {client.get("/s/jokes/").url for _ in range(8)} == {address}
    assert f"/i/{client.get('/api/next?subject=jokes').json()['id']}/" == address


def test_the_next_page_shows_the_previous_vote_and_hides_the_new_average(client, jokes):
    items = [make_item(jokes), make_item(jokes)]
    for item in items:
        vote(item, 2, 2, 3, 3, 3, 3, 3)
    assert "2.7" not in client.get("/s/jokes/", follow=True).text
    [first], address = walk(client, 1)
    page = client.get(address)
    assert (page.context["previous"].item.pk, page.context["previous"].value) == (first, 5)
    assert "3.0" in page.text
    assert "2.7" not in page.text


def test_undo_brings_the_item_back_to_wait_for_a_vote(client, jokes):
    for _ in range(20):
        make_item(jokes)
    [first], _ = walk(client, 1)
    client.post(f"/i/{first}/undo/")
    assert client.get("/s/jokes/").url == f"/i/{first}/"


def test_an_empty_subject_says_so(client, jokes):
    assert client.get("/s/jokes/").templates[0].name == "voting/empty.html"
    assert client.get("/api/next?subject=jokes").status_code == 404
    assert client.get("/s/nothing/").status_code == 404


def test_own_mature_muted_skipped_and_unpublished_items_are_never_offered(jokes, member):
    wanted = make_item(jokes, body="A category error.")
    make_item(jokes, uploader=member)
    make_item(jokes, mature=True)
    make_item(jokes, body="Two CATS walk in.")
    make_item(jokes, body="Ο Τοτός γελάει.")
    make_item(jokes, status=Status.WAITING)
    make_item(jokes, kind="video")
    client = client_of(member)
    visitor = visitor_behind(client, member)
    change_preferences(visitor, muted_words=["cat", "ΤΟΤΟΣ"])
    skip(visitor, make_item(jokes).pk)
    assert walk(client, 3)[0] == [wanted.pk] * 3


def test_a_word_that_is_muted_stays_muted_in_new_and_edited_items(jokes):
    visitor = make_visitor(choices={"muted_words": ["frog"]})
    edited = make_item(jokes, body="A frog.")
    assert next_item(visitor, jokes.pk) is None
    make_item(jokes, body="Another frog.")
    edited.body = "A toad."
    edited.save()
    assert {next_item(visitor, jokes.pk).item for _ in range(5)} == {edited}


def test_an_item_removed_by_another_process_is_not_shown(jokes):
    *removed, kept = [make_item(jokes) for _ in range(8)]
    visitor = make_visitor()
    next_item(visitor, jokes.pk)
    with local_caches.as_when_serving():
        Item.objects.filter(pk__in=[item.pk for item in removed]).change(status=Status.REMOVED)
        assert next_item(visitor, jokes.pk).item == kept


def test_an_item_that_moves_to_another_subject_is_offered_there(jokes, item):
    visitor, other = make_visitor(), make_subject("Sayings")
    assert next_item(visitor, jokes.pk).item == item
    item.subject = other
    item.save()
    assert next_item(visitor, jokes.pk) is None
    assert next_item(visitor, other.pk).item == item


def test_votes_cast_through_another_process_reach_the_history(jokes, monkeypatch):
    first, second, third = [make_item(jokes) for _ in range(3)]
    visitor = make_visitor()
    ballot.cast(visitor, first, 1)
    monkeypatch.setattr(ballot, "remember", lambda *vote: None)
    for item, value in ((second, 2), (third, 3), (first, 4)):
        ballot.cast(visitor, item, value)
    history = history_of(visitor)
    assert history.item_ids.tolist() == [second.pk, third.pk, first.pk]
    assert history.values.tolist() == [2, 3, 4]


@pytest.mark.parametrize("trail", ["", "s1-99999999999999999999999-1", "s-1-1.t0-0-0", "x" * 3000])
def test_a_damaged_trail_cookie_is_ignored(client, item, trail):
    client.cookies["trail"] = trail
    assert client.get("/s/jokes/").url == f"/i/{item.pk}/"
