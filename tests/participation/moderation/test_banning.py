from functools import partial

import pytest

from content.comments.models import Comment
from content.models import Item, Status
from directory.listing import NewLink, suggest_link
from directory.models import Link
from directory.queue import queued
from members.models import Member
from members.roles import role_of
from participation.moderation import banning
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
        assert "Only another admin" in desk.ban(colleague)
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


def test_votes_can_be_voided_after_a_ban_and_lifting_it_lifts_all(desk, member, item):
    desk.ban(member)
    assert desk.press(f"ban/{member.pk}/", extend="", void_votes="on") == "Done."
    assert fresh(item).vote_count == 1
    assert "already" in desk.press(f"ban/{member.pk}/", extend="", void_votes="on")
    assert desk.press(f"ban/{member.pk}/", lift="") == "The ban on member is lifted."
    assert (fresh(item).vote_count, fresh(member).is_active) == (2, True)
    assert desk.press(f"ban/{member.pk}/", lift="") == "member is not banned."


def save_in_admin(admin, member, was_active, active):
    fields = {"username": member.username, "email": member.email, "role": role_of(member)}
    fields |= {"approvals": member.approvals, "initial-is_active": was_active, "is_active": active}
    assert admin.post(f"/admin/members/member/{member.pk}/change/", fields).status_code == 302


@pytest.fixture
def admin():
    return client_of(make_member("boss", is_staff=True, is_superuser=True))


def test_ticking_active_in_the_admin_lifts_all_of_a_ban(desk, admin, member, item, jokes):
    own = make_item(jokes, uploader=member)
    page = admin.get(f"/admin/members/member/{member.pk}/change/").text
    assert 'name="initial-is_active" value="True"' in page
    desk.ban(member, void_votes="on", remove_posts="on")
    save_in_admin(admin, member, was_active=True, active=True)  # That page was stale.
    assert not fresh(member).is_active
    save_in_admin(admin, member, was_active=False, active=True)
    assert (fresh(item).vote_count, fresh(own).is_published) == (2, True)
    assert (fresh(member).is_active, fresh(member).visitor.void) == (True, False)


def test_only_the_admin_lifts_the_ban_on_a_moderator(desk, admin):
    colleague = make_member("anna", is_moderator=True)
    save_in_admin(admin, colleague, was_active=True, active=False)
    assert "Only another admin" in desk.undo("ban")
    assert not fresh(colleague).is_active


def test_many_posts_are_left_to_the_worker_and_the_message_says_so(
    desk, member, jokes, monkeypatch, run_jobs
):
    monkeypatch.setattr(banning, "MOST_POSTS_IN_A_REQUEST", 1)
    for _ in range(2):
        make_item(jokes, uploader=member)
    for act, published in [
        (lambda: desk.ban(member, remove_posts="on"), 0),
        (lambda: desk.undo("ban"), 2),
    ]:
        assert "may take a few minutes" in act()
        run_jobs()
        assert Item.objects.published().count() == published


def test_a_post_that_was_brought_back_singly_stays(desk, member, jokes):
    own = make_item(jokes, uploader=member)
    desk.ban(member, remove_posts="on")
    desk.undo("remove")
    banning.update_member_posts(member.pk)
    assert fresh(own).is_published


def test_an_item_merged_into_theirs_does_not_go_down_with_it(desk, member, item, jokes):
    repost = make_item(jokes, uploader=make_member("spammer"))
    desk.press(f"reposts/{item.pk}/into/{repost.pk}/")
    desk.ban(repost.uploader, remove_posts="on")
    assert (fresh(item).is_published, fresh(item).vote_count) == (True, 2)
    desk.undo("ban")
    assert (fresh(item).merged_into, fresh(repost).vote_count) == (repost, 2)
