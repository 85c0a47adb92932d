import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from content.models import Item, Status
from members.models import Visitor
from runtime import local_caches
from runtime.limits import RateLimit
from tests.cast import at_once, client_of, make_item, make_subject, visitor_behind, vote
from voting import amending, casting
from voting.history import history_of
from voting.models import Vote


def post_vote(client, item_id, value, **options):
    return client.post(f"/i/{item_id}/vote/", {"value": value}, **options)


def api_vote(client, item_id, value, **options):
    body = {"item": item_id, "value": value}
    return client.post("/api/votes", body, content_type="application/json", **options)


def tally(item):
    fields = ("histogram", "vote_count", "vote_sum", "weight_sum", "weighted_sum", "score")
    return Item.objects.values(*fields).get(pk=item.pk)


def test_a_vote_is_counted_and_leads_to_another_item(client, jokes, item):
    other = make_item(jokes)
    response = post_vote(client, item.pk, 9)
    assert (response.status_code, response.url) == (303, f"/i/{other.pk}/")
    assert tally(item)["histogram"] == [0, 0, 0, 0, 0, 0, 0, 0, 1, 0]


def test_with_htmx_the_next_page_comes_back_at_once(client, jokes, item):
    other = make_item(jokes)
    response = post_vote(client, item.pk, 9, headers={"HX-Request": "true"})
    assert response["HX-Push-Url"] == f"/i/{other.pk}/"
    assert other.body in response.text


@pytest.mark.parametrize("value", [0, 11, -1, 5.5, "", "seven", "²", "9" * 5000, "\0", True])
@pytest.mark.parametrize("send", [post_vote, api_vote])
def test_a_vote_outside_one_to_ten_stores_nothing(client, item, send, value):
    assert send(client, item.pk, value).status_code in {400, 422}
    assert not Vote.objects.exists()
    assert not Visitor.objects.exists()


@pytest.mark.parametrize("item_id", [0, 999_999, 2**63, 10**30])
@pytest.mark.parametrize("send", [post_vote, api_vote])
def test_a_vote_on_a_missing_item_stores_nothing(client, db, send, item_id):
    assert send(client, item_id, 5).status_code in {404, 422}
    assert not Visitor.objects.exists()


@pytest.mark.parametrize("status", [Status.WAITING, Status.REMOVED])
def test_only_published_items_take_votes(client, jokes, status):
    assert api_vote(client, make_item(jokes, status=status).pk, 5).status_code == 404


def test_nobody_votes_on_their_own_item(jokes, member):
    own = make_item(jokes, uploader=member)
    response = api_vote(client_of(member), own.pk, 10)
    assert (response.status_code, response.json()["detail"]) == (
        403,
        "You cannot vote on your own item.",
    )


def test_the_api_wants_the_csrf_token_that_the_first_call_sets(item):
    client = Client(enforce_csrf_checks=True)
    client.get("/api/next?subject=jokes")
    assert api_vote(client, item.pk, 5).status_code == 403
    token = client.cookies["csrftoken"].value
    assert api_vote(client, item.pk, 5, headers={"X-CSRFToken": token}).status_code == 200


def test_looking_around_stores_no_visitor(client, item):
    for address in ("/", "/s/jokes/", f"/i/{item.pk}/", "/history/", "/api/next?subject=jokes"):
        assert client.get(address, follow=True).status_code == 200
    assert client.cookies["visitor"]["max-age"] == 365 * 86_400
    assert not Visitor.objects.exists()


def test_voting_twice_on_one_page_counts_once(client, jokes, item):
    other = make_item(jokes)
    post_vote(client, item.pk, 4)
    post_vote(client, item.pk, 8)
    assert (tally(item)["vote_count"], tally(item)["vote_sum"]) == (1, 8)
    assert tally(other)["vote_count"] == 0


def test_changing_and_withdrawing_a_vote_leaves_no_trace(client, item):
    vote(item, 3, 7)
    before = tally(item)
    post_vote(client, item.pk, 9)
    post_vote(client, item.pk, 2)
    assert history_of(visitor_behind(client)).values.tolist() == [2]
    client.post(f"/i/{item.pk}/withdraw/")
    assert tally(item) == before
    assert len(history_of(visitor_behind(client))) == 0


def test_the_api_lists_and_withdraws_your_own_votes_only(client, item):
    vote(item, 3)
    api_vote(client, item.pk, 9)
    assert [entry["value"] for entry in client.get("/api/votes").json()["results"]] == [9]
    assert client.delete(f"/api/votes/{item.pk}").status_code == 204
    assert client.delete(f"/api/votes/{item.pk}").status_code == 404
    assert client.get(f"/api/items/{item.pk}").json()["average"] == 3


def test_editing_an_item_keeps_the_votes_cast_since_it_was_read(item):
    stale = Item.objects.get(pk=item.pk)
    vote(item, 6)
    stale.title = "A better title"
    stale.save()
    assert tally(item)["vote_count"] == 1


def test_a_vote_on_a_merged_item_goes_to_the_survivor(client, jokes, item):
    merged = make_item(jokes, status=Status.MERGED, merged_into=item)
    post_vote(client, merged.pk, 6)
    assert tally(item)["vote_count"] == 1
    assert client.get(f"/i/{merged.pk}/").url == f"/i/{item.pk}/"


@pytest.mark.parametrize("address", ["https://elsewhere.test/", "//elsewhere.test", "/a\nb"])
def test_a_vote_returns_only_to_this_site(client, item, address):
    response = client.post(f"/i/{item.pk}/vote/", {"value": 5, "next": address})
    assert response.url == f"/i/{item.pk}/"


def test_a_flood_of_votes_is_refused_unless_limits_are_off(client, jokes, settings, monkeypatch):
    monkeypatch.setattr(casting, "MOST_VOTES_IN_A_MINUTE", 2)
    items = [make_item(jokes) for _ in range(3)]
    assert [api_vote(client, item.pk, 5).status_code for item in items] == [200, 200, 429]
    settings.RATE_LIMITS = False
    assert api_vote(client, items[2].pk, 5).status_code == 200


def test_a_flood_of_changes_to_one_vote_is_refused(client, jokes, monkeypatch):
    monkeypatch.setattr(casting, "CHANGES", RateLimit("changes", 2, 10**9))
    item = make_item(jokes)
    assert [api_vote(client, item.pk, value).status_code for value in (1, 2, 3, 4)] == [
        200, 200, 200, 429,
    ]  # fmt: skip
    assert client.post(f"/i/{item.pk}/withdraw/").status_code == 429
    assert Vote.objects.get().value == 3


def test_nine_simultaneous_first_votes_are_one_vote(transactional_db):
    item = make_item(make_subject())
    clients = [Client() for _ in range(9)]
    for client in clients:
        client.cookies["visitor"] = "x" * 32
    replies = at_once(*[lambda client=client: api_vote(client, item.pk, 7) for client in clients])
    assert [reply.status_code for reply in replies] == [200] * 9
    assert (Vote.objects.count(), tally(item)["vote_count"]) == (1, 1)
    assert amending.recount([item.pk]) == []
    assert history_of(visitor_behind(clients[0])).values.tolist() == [7]


def test_a_vote_and_its_next_page_take_the_same_few_queries_at_any_size(client, jokes):
    def statements(more_items):
        items = [make_item(jokes) for _ in range(more_items)]
        for earlier in items[2:]:
            post_vote(client, earlier.pk, 5, headers={"HX-Request": "true"})
        with local_caches.as_when_serving(), CaptureQueriesContext(connection) as queries:
            post_vote(client, items[0].pk, 5, headers={"HX-Request": "true"})
        return [query["sql"] for query in queries if "SAVEPOINT" not in query["sql"]]

    assert len(statements(4)) == len(statements(40)) <= 8
