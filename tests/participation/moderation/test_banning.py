from functools import partial

import pytest

from content.comments.models import Comment
from content.models import Status
from directory.listing import NewLink, suggest_link
from directory.models import Link
from directory.queue import queued
from members.models import Member
from participation.moderation.models import Action
from tests.cast import at_once, client_of, make_item, make_member, vote
from tests.members.actions import sign_in
from tests.participation.moderation.desk import Desk, fresh
from voting.amending import recount


@pytest.fixture
def item(jokes, member):
    item = make_item(jokes)
    vote(item, 2)
    client_of(member).post(f"/i/{item.pk}/vote/", {"value": 10})
    return fresh(item)


def test_a_ban_signs_out_for_good_and_by_default_leaves_votes_and_posts(desk, member, item, jokes):
    client, own = client_of(member), make_item(jokes, uploader=member)
    assert desk.ban(member) == "member is banned."
    assert (fresh(member).is_active, fresh(item).vote_count) == (False, 2)
    assert fresh(own).is_published
    desk.undo("ban")
    assert fresh(member).is_active
    assert client.get("/inbox/").status_code == 302


def test_only_the_right_password_shows_the_reason_for_the_ban(desk, member, client):
    desk.press(f"ban/{member.pk}/", reason="A mistake")
    desk.undo("ban")
    desk.press(f"ban/{member.pk}/", reason="<b>Spam</b>, daily")
    assert "Spam" not in sign_in(client, "member", "a guess").text
    assert "&lt;b&gt;Spam&lt;/b&gt;, daily" in sign_in(client, "member").text
    assert client.get("/inbox/").status_code == 302


def test_a_ban_can_void_the_votes_and_the_undo_restores_the_totals(desk, member, item, jokes):
    desk.ban(member, void_votes="on")
    assert fresh(item).average == 2
    desk.undo("ban")
    assert (fresh(item).histogram, fresh(item).score) == (item.histogram, item.score)
    later = make_item(jokes)
    client_of(member).post(f"/i/{later.pk}/vote/", {"value": 5})
    assert fresh(later).vote_count == 1


def test_the_undo_brings_back_only_what_the_ban_removed(desk, member, item, jokes):
    earlier, own = make_item(jokes, uploader=member), make_item(jokes, uploader=member)
    comment = Comment.objects.create(item=item, author=member, text="Pills", status=Status.WAITING)
    desk.decide(earlier, reason="spam")
    desk.ban(member, remove_posts="on")
    assert {fresh(own).status, fresh(comment).status} == {Status.REMOVED}
    desk.undo("ban")
    assert [fresh(post).status for post in (earlier, own, comment)] == [
        Status.REMOVED,
        Status.PUBLISHED,
        Status.WAITING,
    ]


def test_a_banned_members_waiting_posts_leave_the_queue(desk, newcomer, jokes):
    upload = make_item(jokes, uploader=newcomer, status=Status.WAITING)
    desk.ban(newcomer)
    assert desk.queue() == []
    desk.undo("ban")
    assert desk.queue() == [upload]


def test_moderators_cannot_ban_themselves_or_the_admin(desk, moderator):
    for colleague in (moderator, make_member("admin", is_superuser=True)):
        assert "Only the admin" in desk.ban(colleague)
        assert fresh(colleague).is_active


@pytest.mark.django_db(transaction=True)
def test_moderators_at_the_same_moment_ban_once_and_undo_once(member, item):
    desks = [Desk(make_member(name, is_moderator=True)) for name in ("anna", "boris", "carla")]
    at_once(*(partial(desk.ban, member, void_votes="on") for desk in desks))
    assert (Action.objects.count(), fresh(item).vote_count) == (1, 1)
    at_once(*(partial(desk.undo, "ban") for desk in desks))
    assert (fresh(item).vote_count, recount([item.pk])) == (2, [])


def test_undoing_an_old_ban_does_not_lift_a_later_one(desk, member):
    desk.ban(member)
    first = Action.objects.get()
    Member.objects.update(is_active=True)
    desk.ban(member)
    assert "Undo the later decision first" in desk.press(f"log/{first.pk}/undo/")
    assert not fresh(member).is_active


def test_a_banned_members_waiting_link_leaves_the_editors_queue_too(desk, newcomer):
    link = suggest_link(newcomer, NewLink("https://spam.test/"))
    assert queued() == [(Link, link.pk)]
    desk.ban(newcomer)
    assert queued() == []
