from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from content.comments.models import Comment
from content.comments.writing import add_comment
from content.models import Item, Kind, Status
from directory.listing import NewLink, suggest_link
from directory.models import FiledBy, Link, LinkStatus
from directory.topics import topic_at
from members.trust import needs_approval
from participation.moderation.models import Action
from participation.reposts.pictures import remember_picture, resembles_removed
from tests.cast import at_once, client_of, make_item, make_member, vote
from tests.drawings import drawing
from tests.participation.moderation.desk import Desk, fresh
from voting.models import Vote


@pytest.fixture
def upload(jokes, newcomer):
    return make_item(jokes, uploader=newcomer, status=Status.WAITING)


@pytest.fixture
def comment(jokes, newcomer):
    return add_comment(make_item(jokes), newcomer, "Ha")


@pytest.fixture
def link(newcomer):
    return suggest_link(newcomer, NewLink("https://example.com/", topic_id=topic_at("Cats").pk))


@pytest.fixture(params=["upload", "comment", "link"])
def waiting(request):
    return request.getfixturevalue(request.param)


def edit(item, body):
    client_of(item.uploader).post(f"/i/{item.pk}/edit/", {"title": item.title, "body": body})


def test_one_queue_holds_all_that_waits_oldest_first(desk, upload, comment, link, jokes, newcomer):
    make_item(jokes, uploader=newcomer, status=Status.WAITING, kind=Kind.VIDEO, original_file="raw")
    assert desk.queue() == [upload, comment, link]


def test_approving_publishes_and_credits_and_the_undo_takes_both_back(desk, waiting, newcomer):
    assert desk.decide(waiting, "approve") == "Done."
    assert fresh(waiting).status in (Status.PUBLISHED, LinkStatus.LISTED)
    assert (fresh(newcomer).approvals, desk.queue()) == (1, [])
    assert desk.undo("approve") == "Undone."
    assert (fresh(newcomer).approvals, desk.queue()) == (0, [waiting])


def test_an_undone_removal_leaves_a_post_exactly_as_it_was(desk, waiting, newcomer):
    row = type(waiting).objects.filter(pk=waiting.pk).values()
    before = row.get()
    desk.decide(waiting, reason="Not today")
    assert fresh(waiting).status in (Status.REMOVED, LinkStatus.HIDDEN)
    assert "Not today" in client_of(newcomer).get("/inbox/").text
    assert "Not today" in desk.client.get("/moderation/log/").text
    desk.undo("remove")
    assert row.get() == before


def test_two_approvals_earn_trust_but_not_for_the_same_item(desk, upload, comment, newcomer):
    desk.decide(upload, "approve")
    edit(upload, "Something else happened.")
    assert upload in desk.queue()
    desk.decide(fresh(upload), "approve")
    assert fresh(upload).is_published
    assert needs_approval(fresh(newcomer))
    desk.decide(comment, "approve")
    assert not needs_approval(fresh(newcomer))


@pytest.mark.parametrize("decision", ["approve", "mark_mature"])
def test_words_changed_after_the_moderator_read_them_are_not_approved(desk, upload, decision):
    edit(upload, "Buy pills.")
    assert "read it again" in desk.decide(upload, decision)
    assert fresh(upload).status == Status.WAITING
    assert not Action.objects.exists()


@pytest.mark.parametrize("reason", ["", " ", "x" * 501, "a\0b"])
def test_nothing_is_removed_without_a_readable_reason(desk, upload, reason):
    assert desk.decide(upload, reason=reason) != "Done."
    assert fresh(upload).status == Status.WAITING


def test_a_waiting_item_is_approved_as_mature_with_one_button(desk, upload):
    desk.decide(upload, "mark_mature")
    assert (fresh(upload).mature, fresh(upload).is_published) == (True, True)
    desk.press(f"log/{Action.objects.get().pk}/undo/")
    assert (fresh(upload).mature, fresh(upload).status) == (False, Status.WAITING)


def test_neither_an_edit_nor_an_older_undo_brings_a_removed_item_back(desk, upload):
    desk.decide(upload, "approve")
    desk.decide(upload, reason="spam")
    edit(upload, "All better now.")
    assert "Undo the later decision first" in desk.undo("approve")
    assert fresh(upload).status == Status.REMOVED
    assert not Action.objects.exclude(undone=None).exists()


def test_a_removed_picture_is_recognised_until_the_undo(desk, upload):
    remember_picture(upload.pk, drawing(1))
    desk.decide(upload, reason="offensive")
    assert resembles_removed(drawing(1))
    desk.undo("remove")
    assert not resembles_removed(drawing(1))


def test_counts_change_once_when_a_removed_item_is_deleted_by_its_author(desk, jokes, member):
    def counts():
        home = client_of().get("/").context
        profile = client_of().get("/u/member/").context
        return home["doors"][0].item_count, profile["page"].paginator.count, profile["votes"]

    doomed, kept = make_item(jokes, uploader=member), make_item(jokes, uploader=member)
    vote(doomed, 1, 2)
    vote(kept, 9)
    assert counts() == (2, 2, 3)
    desk.decide(doomed, reason="spam")
    assert counts() == (1, 1, 1)
    client_of(member).post(f"/i/{doomed.pk}/delete/")
    assert counts() == (1, 1, 1)
    assert (Item.objects.get(), Vote.objects.count()) == (kept, 1)
    assert "deleted since" in desk.undo("remove")
    assert doomed.title not in desk.client.get("/moderation/log/").text


def test_a_removed_link_can_come_back_after_its_topic_has_gone(desk, link):
    desk.decide(link, reason="spam")
    topic_at("Cats").delete()
    desk.undo("remove")
    assert Link.objects.values_list("topic", "filed_by").get() == (None, FiledBy.NOBODY)


@pytest.mark.django_db(transaction=True)
def test_moderators_at_the_same_moment_decide_once_and_undo_once(waiting, newcomer):
    desks = [Desk(make_member(name, is_moderator=True)) for name in ("anna", "boris", "carla")]
    newcomer.approvals = 1
    newcomer.save()
    at_once(*(partial(desk.decide, waiting, "approve") for desk in desks))
    assert (Action.objects.count(), fresh(newcomer).approvals) == (1, 2)
    at_once(*(partial(desk.undo, "approve") for desk in desks))
    assert (fresh(waiting).status, fresh(newcomer).approvals) == (Status.WAITING, 1)
    assert desks[0].undo("approve") == "That has been undone already."


def test_a_decision_returns_only_to_this_site(desk, upload):
    address = f"/moderation/item/{upload.pk}/"
    for asked, given in [("/moderation/?page=2",) * 2, ("//example.com/", "/moderation/")]:
        assert desk.client.post(address, {"next": asked})["Location"] == given


@pytest.mark.parametrize("address", ["/moderation/", "/moderation/log/"])
def test_longer_pages_cost_no_more_queries(desk, jokes, address):
    def queries_after(name):
        author, reported = make_member(name), make_item(jokes)
        client_of().post(f"/i/{reported.pk}/report/", {"reason": "spam", "note": "Look"})
        add_comment(reported, author, "Ha")
        desk.decide(Comment.objects.create(item=reported, author=author, text="No"), reason="spam")
        with CaptureQueriesContext(connection) as queries:
            desk.client.get(address)
        return len(queries)

    assert queries_after("anna") >= queries_after("boris")


def test_an_undo_does_not_override_the_same_decision_made_again_after_an_edit(desk, jokes):
    item = make_item(jokes)
    desk.decide(item, "mark_mature")
    first = Action.objects.get()
    Item.objects.change(mature=False)
    desk.decide(item, "mark_mature")
    assert "Undo the later decision first" in desk.press(f"log/{first.pk}/undo/")
    assert fresh(item).mature
