import json

import pytest

from content.comments.models import Block, Comment, MutedThread
from content.comments.writing import add_comment, delete_comment, edit_comment
from members.unclaimed import create_unclaimed
from participation.inbox.conversation import comment_noticed
from participation.inbox.models import Notice
from participation.moderation.banning import ban, lift
from participation.moderation.merging import merge
from tests.cast import PASSWORD, client_of, downloaded, make_item, make_member
from tests.participation.inbox.test_inbox import has_mark, inbox
from tests.participation.moderation.desk import Desk


@pytest.fixture
def item(jokes, member):
    return make_item(jokes, uploader=member)


@pytest.fixture
def ann(db):
    return make_member("ann", approvals=10)


@pytest.fixture
def bob(db):
    return make_member("bob", approvals=10)


def told_of(comment):
    notices = Notice.objects.current().filter(comment=comment)
    return dict(notices.values_list("member__username", "reason"))


def block(member, other, answer="yes"):
    return client_of(member).post(f"/u/{other.username}/block/", {"blocked": answer})


def mute(member, item, answer="yes"):
    return client_of(member).post(f"/i/{item.pk}/comments/mute/", {"muted": answer})


def test_whoever_asks_hears_of_the_answer(item, ann, bob):
    question = add_comment(item, ann, "Who is that?")
    client_of(bob).post(f"/i/{item.pk}/comments/add/", {"text": "My cat", "reply": question.pk})
    assert has_mark(ann)
    assert all(words in inbox(ann) for words in ("bob replied to you.", "My cat", item.title))


def test_each_member_is_told_once_for_their_most_personal_reason(item, ann, bob):
    cat, dan = make_member("cat", approvals=10), make_member("dan", approvals=10)
    question = add_comment(item, ann, "Who is that?")
    for author in (cat, cat, dan, bob):
        add_comment(item, author, f"Ha {Comment.objects.count()}")
    answer = add_comment(item, bob, "@ann @ann @dan @bob, my cat", question.pk)
    reasons = {"ann": "reply", "dan": "mention", "cat": "thread", "member": "own_item"}
    assert told_of(answer) == reasons


def test_an_edit_tells_only_those_whom_it_newly_mentions(item, ann, bob):
    cat, sent = make_member("cat", approvals=10), []
    comment = add_comment(item, ann, "Look, @bob")
    add_comment(item, cat, "Ha")
    make_member("dan")

    def note(notices, **_):
        sent.extend(notice.member.username for notice in notices)

    comment_noticed.connect(note)
    for text in ("Look", "Look, @bob and @dan", "Look, @dan!"):
        edit_comment(comment, text)
    comment_noticed.disconnect(note)
    assert sent == ["dan"]


def test_edits_cannot_mention_more_than_ten_in_all(item, ann):
    names = [create.username for create in map(make_member, (f"m{n}" for n in range(12)))]
    comment = add_comment(item, ann, " ".join(f"@{name}" for name in names[:8]))
    edit_comment(comment, " ".join(f"@{name}" for name in names[8:]))
    assert list(told_of(comment).values()).count("mention") == 10


def test_nobody_is_told_while_a_comment_waits_or_again_when_it_returns(
    item, ann, newcomer, moderator
):
    comment, desk = add_comment(item, newcomer, "Hi @ann"), Desk(moderator)
    assert not Notice.objects.exists()
    desk.decide(comment, "approve")
    assert "newcomer mentioned you." in inbox(ann)
    desk.decide(comment, reason="spam")
    assert "Hi @ann" not in inbox(ann)
    desk.undo("remove")
    assert not has_mark(ann)
    assert inbox(ann).count("mentioned you") == 1


def test_a_waiting_edit_is_shown_to_nobody(item, ann, newcomer, moderator):
    comment = add_comment(item, newcomer, "Hi @ann")
    Desk(moderator).decide(comment, "approve")
    edit_comment(comment, "Pills @ann")
    assert not has_mark(ann)
    assert "Pills" not in inbox(ann)


def test_removing_the_item_hides_its_notices_until_that_is_undone(item, ann, bob, moderator):
    add_comment(item, bob, "Hi @ann")
    desk = Desk(moderator)
    desk.decide(item, reason="spam")
    assert not has_mark(ann)
    assert item.title not in inbox(ann)
    desk.undo("remove")
    assert has_mark(ann)


def test_a_mention_does_not_lift_a_veil(jokes, ann, bob):
    item = make_item(jokes, "Rude title", mature=True)
    add_comment(item, bob, "Ruder words, @ann")
    page = inbox(ann)
    assert "bob mentioned you." in page
    assert "Rude" not in page


def test_the_banned_and_the_unclaimed_are_not_told(item, ann, bob, moderator):
    create_unclaimed("Eleni")
    ban(ann, moderator, "spam", void_votes=False, remove_posts=False)
    assert told_of(add_comment(item, bob, "@ann @Eleni")) == {"member": "own_item"}


def test_lifting_a_ban_tells_nobody_of_old_comments(item, ann, bob, moderator):
    add_comment(item, ann, "Ha")
    old = Comment(item=item, author=bob, text="Ho @ann", announced=item.created)
    Comment.objects.bulk_create([old])
    ban(bob, moderator, "spam", void_votes=False, remove_posts=True)
    lift(bob, moderator)
    old.refresh_from_db()
    assert (old.is_published, told_of(old)) == (True, {})


def test_a_muted_thread_is_silent_until_it_is_unmuted(item, member, ann):
    mute(member, item)
    mute(member, item)
    assert "Unmute this thread" in client_of(member).get(f"/i/{item.pk}/comments/").text
    assert told_of(add_comment(item, ann, "Hey @member")) == {}
    mute(member, item, "no")
    assert told_of(add_comment(item, ann, "Hey again")) == {"member": "own_item"}


def test_joining_and_muting_follow_a_merge(item, jokes, member, ann, bob, moderator):
    repost, cat = make_item(jokes), make_member("cat", approvals=10)
    question = add_comment(repost, ann, "Who?")
    add_comment(repost, cat, "Ha")
    mute(cat, repost)
    merge(repost.pk, item.pk, moderator)
    answer = add_comment(item, bob, "Me", question.pk)
    assert told_of(answer) == {"ann": "reply", "member": "own_item"}
    mute(cat, item, "no")
    assert told_of(add_comment(item, bob, "Really"))["cat"] == "thread"


@pytest.mark.parametrize("by_the_reader", [True, False])
def test_no_notice_crosses_a_block(item, ann, bob, by_the_reader):
    question = add_comment(item, ann, "Who?")
    add_comment(item, bob, "Me", question.pk)
    pair = (ann, bob) if by_the_reader else (bob, ann)
    block(*pair)
    assert not has_mark(ann)
    assert told_of(add_comment(item, bob, "Me, @ann", question.pk)) == {"member": "own_item"}
    block(*pair, "no")
    assert "ann" in told_of(add_comment(item, bob, "Friends?"))


def test_deleting_a_comment_takes_its_notices_and_leaves_its_replies(item, ann, bob):
    question = add_comment(item, ann, "Who, @bob?")
    answer = add_comment(item, bob, "Me", question.pk)
    delete_comment(question)
    answer.refresh_from_db()
    assert (has_mark(bob), answer.parent) == (False, None)


def test_mutes_and_blocks_are_downloaded_by_their_owner_alone_and_erased(item, ann, bob):
    block(ann, bob)
    mute(ann, item)
    data = json.loads(downloaded(client_of(ann)))
    assert data["comments.block.member"][0]["blocked__username"] == "bob"
    assert data["comments.mutedthread.member"][0]["item_id"] == item.pk
    assert "block" not in downloaded(client_of(bob))
    block(bob, ann)
    client_of(ann).post("/my-data/forget/", {"password": PASSWORD})
    assert (Block.objects.count(), MutedThread.objects.count()) == (0, 0)
