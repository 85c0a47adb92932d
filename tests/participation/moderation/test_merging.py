import json
from urllib.parse import parse_qs, urlsplit

import pytest
from django.urls import reverse

from content.comments.models import Comment
from content.models import Item, Status
from participation.moderation import log
from participation.moderation.merging import keep_both, merge, pair_up, version_of_pair
from participation.moderation.models import Action
from participation.reposts.check import flag_reposts
from participation.reposts.models import Suspicion
from tests.cast import at_once, client_of, downloaded, make_item, make_visitor, visitor_behind, vote
from tests.participation.moderation.desk import fresh
from tests.retellings import BAKER, LIGHTHOUSE, LIGHTHOUSE_RETOLD
from voting import ballot
from voting.amending import recount
from voting.merging import move_votes

QUEUE = "/moderation/reposts/"


@pytest.fixture
def pair(jokes):
    original = make_item(jokes, "Shadows", LIGHTHOUSE)
    repost = make_item(jokes, "The gull", LIGHTHOUSE_RETOLD)
    flag_reposts([repost.pk])
    both = make_visitor()
    ballot.cast(both, original, 9)
    ballot.cast(both, repost, 2)
    vote(repost, 5, 7)
    return original, repost


def tallies(*items):
    assert recount([item.pk for item in items]) == []
    return [Item.objects.values_list("vote_count", "vote_sum").get(pk=item.pk) for item in items]


def undo(action):
    log.undo(action.pk, action.moderator)


def test_a_merge_keeps_one_vote_for_each_visitor_and_the_old_address(client, pair, moderator):
    original, repost = pair
    desk = client_of(moderator)
    page = desk.get(QUEUE).text
    assert page.index("Shadows") < page.index("The gull")
    assert "The gull" not in desk.post(f"{QUEUE}{repost.pk}/into/{original.pk}/", follow=True).text
    assert tallies(original) == [(3, 21)]
    assert "Shadows" in client.get(repost.get_absolute_url(), follow=True).text
    assert client.get("/api/search?q=coastguard").json()["count"] == 1


@pytest.mark.parametrize("way", ["page", "API"])
def test_a_moved_vote_can_be_withdrawn_by_the_old_address(client, pair, jokes, moderator, way):
    (original, repost), oldest = pair, make_item(jokes)
    ballot.cast(visitor_behind(client), repost, 10)
    merge(repost.pk, original.pk, moderator)
    merge(original.pk, oldest.pk, moderator)
    assert tallies(oldest) == [(4, 31)]
    if way == "page":
        client.post(f"/i/{repost.pk}/withdraw/")
    else:
        assert client.delete(reverse("api:withdraw_vote", args=[repost.pk])).status_code == 204
    assert tallies(oldest) == [(3, 21)]


def test_undoing_a_merge_puts_everything_back(pair, moderator):
    original, repost = pair
    before = tallies(*pair)
    merge(repost.pk, original.pk, moderator)
    undo(Action.objects.get(moderator=moderator))
    assert tallies(*pair) == before
    assert Item.objects.published().count() == 2
    assert Suspicion.objects.open().count() == 1


def test_the_later_item_can_be_the_one_kept(pair, moderator):
    original, repost = pair
    merge(original.pk, repost.pk, moderator)
    assert (tallies(repost), Item.objects.published().get()) == ([(3, 14)], repost)
    assert not Suspicion.objects.open().exists()


@pytest.mark.parametrize("order", [1, -1])
def test_merges_in_a_chain_are_undone_in_any_order(pair, jokes, moderator, order):
    original, repost = pair
    third = make_item(jokes)
    before = tallies(*pair, third)
    first, second = (
        merge(repost.pk, original.pk, moderator),
        merge(original.pk, third.pk, moderator),
    )
    for action in (first, second)[::order]:
        undo(action)
    assert tallies(*pair, third) == before


def test_a_copy_of_the_merged_item_is_then_shown_beside_the_kept_one(pair, jokes, moderator):
    original, repost = pair
    copy = make_item(jokes, "The gull", LIGHTHOUSE_RETOLD)
    assert flag_reposts([copy.pk]) == {copy.pk: repost.pk}
    merge(repost.pk, original.pk, moderator)
    assert Suspicion.objects.open().get().original == original


@pytest.mark.django_db(transaction=True)
def test_two_moderators_cannot_merge_a_pair_into_each_other(pair, moderator):
    first, second = (item.pk for item in pair)
    desks = [client_of(moderator), client_of(moderator)]
    at_once(
        lambda: desks[0].post(f"{QUEUE}{first}/into/{second}/"),
        lambda: desks[1].post(f"{QUEUE}{second}/into/{first}/"),
    )
    assert Item.objects.published().get().vote_count == 3


def test_nothing_is_merged_into_itself_or_into_a_waiting_item(desk, pair, jokes):
    repost, waiting = pair[1], make_item(jokes, status=Status.WAITING)
    for kept_id, why in [(repost.pk, "same item"), (waiting.pk, "Approve"), (10**17, "deleted")]:
        assert why in desk.press(f"reposts/{repost.pk}/into/{kept_id}/")
    assert not Action.objects.exists()


def test_keeping_both_is_logged_and_can_be_undone(pair, moderator):
    client_of(moderator).post(f"{QUEUE}{pair[1].pk}/keep/")
    assert not Suspicion.objects.open().exists()
    undo(Action.objects.get())
    assert Suspicion.objects.open().exists()


def test_a_moderator_can_pair_items_that_the_check_missed(jokes, moderator):
    one, other = make_item(jokes, body=BAKER), make_item(jokes, body=LIGHTHOUSE)
    desk = client_of(moderator)
    assert "no such item" in desk.post(QUEUE, {"first": "9" * 30, "second": one.pk}).text
    assert "same item" in desk.post(QUEUE, {"first": one.pk, "second": one.pk}).text
    form = {"first": f"https://example.com/i/{other.pk}/?from=1", "second": one.pk}
    assert "Paired by a moderator" in desk.post(QUEUE, form, follow=True).text


def test_only_moderators_may(pair, member):
    original, repost = pair
    for address in ["", f"{repost.pk}/into/{original.pk}/", f"{repost.pk}/keep/"]:
        assert client_of(member).post(QUEUE + address).status_code == 403


def votes_shown_to(client):
    history = [(vote["item"], vote["value"]) for vote in client.get("/api/votes").json()["results"]]
    download = json.loads(downloaded(client))["votes"]
    assert [(vote["item"], vote["value"]) for vote in reversed(download)] == history
    return history


def test_who_voted_on_both_has_one_vote_until_the_merge_is_undone(client, pair, moderator):
    original, repost = pair
    client.post(f"/i/{original.pk}/vote/", {"value": 8})
    client.post(f"/i/{repost.pk}/vote/", {"value": 3})
    before = votes_shown_to(client)
    action = merge(repost.pk, original.pk, moderator)
    assert votes_shown_to(client) == [(original.pk, 8)]
    undo(action)
    assert votes_shown_to(client) == before == [(repost.pk, 3), (original.pk, 8)]


def test_a_merge_gives_nobody_a_vote_on_their_own_item(jokes, member, moderator):
    own, repost, client = make_item(jokes, uploader=member), make_item(jokes), client_of(member)
    client.post(f"/i/{repost.pk}/vote/", {"value": 10})
    action = merge(repost.pk, own.pk, moderator)
    assert (votes_shown_to(client), tallies(own)) == ([], [(0, 0)])
    undo(action)
    assert votes_shown_to(client) == [(repost.pk, 10)]


def test_a_withdrawn_vote_is_not_replaced_by_the_one_left_behind(client, pair, moderator):
    original, repost = pair
    client.post(f"/i/{original.pk}/vote/", {"value": 8})
    client.post(f"/i/{repost.pk}/vote/", {"value": 3})
    merge(repost.pk, original.pk, moderator)
    client.post(f"/i/{original.pk}/withdraw/")
    move_votes(original.pk)
    assert votes_shown_to(client) == []


def test_a_moved_vote_that_is_withdrawn_and_brought_back_still_returns(client, pair, moderator):
    original, repost = pair
    client.post(f"/i/{repost.pk}/vote/", {"value": 3})
    action = merge(repost.pk, original.pk, moderator)
    [token] = parse_qs(urlsplit(client.post(f"/i/{original.pk}/withdraw/").url).query)["was"]
    client.post(f"/i/{original.pk}/undo/", {"withdrawn": token})
    undo(action)
    assert votes_shown_to(client) == [(repost.pk, 3)]


def test_reports_and_the_mature_mark_are_carried_over_until_the_undo(desk, pair, member):
    original, repost = pair
    Comment.objects.create(item=repost, author=member, text="Saucy")
    client_of().post(f"/i/{repost.pk}/report/", {"reason": "spam"})
    Item.objects.filter(pk=repost.pk).change(mature=True)
    desk.press(f"reposts/{repost.pk}/into/{original.pk}/")
    assert (desk.queue(), fresh(original).mature) == ([original], True)
    assert "Spam or an advert" in desk.client.get("/moderation/").text
    desk.undo("merge")
    assert (desk.queue(), fresh(original).mature) == ([repost], False)


def test_a_decision_on_the_kept_item_settles_the_reports_on_both(desk, pair):
    original, repost = pair
    client_of().post(f"/i/{repost.pk}/report/", {"reason": "spam"})
    desk.press(f"reposts/{repost.pk}/into/{original.pk}/")
    assert (desk.decide(original, "dismiss"), desk.queue()) == ("Done.", [])


@pytest.mark.parametrize("order", [1, -1])
def test_the_second_answer_to_a_pair_changes_nothing(desk, pair, order):
    original, repost = pair
    urls = [f"reposts/{repost.pk}/into/{original.pk}/", f"reposts/{repost.pk}/keep/"][::order]
    desk.press(urls[0])
    for url in urls:
        assert "dealt with already" in desk.press(url)
    assert Action.objects.count() == 1


def test_many_pairs_are_kept_and_brought_back_as_one_action(desk, jokes, moderator):
    pairs = [(make_item(jokes), make_item(jokes)) for _ in range(3)]
    for pair in pairs:
        pair_up(*pair)
    seen = {later.pk: version_of_pair(earlier, later) for earlier, later in pairs}
    Item.objects.filter(pk=pairs[0][0].pk).change(body="Rewritten since")
    assert (keep_both(seen, moderator), Suspicion.objects.open().count()) == (2, 1)
    undo(Action.objects.get())
    assert Suspicion.objects.open().count() == 3
