import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from content.changes import changed_since, latest_revision
from content.comments.models import Comment
from content.models import Item, Status
from directory.listing import NewLink, suggest_link
from directory.models import Link
from members.models import Member
from participation.moderation import banning
from participation.moderation.models import Action, Report
from participation.reposts.models import Picture, RemovedPicture
from tests.cast import make_item, make_member, make_visitor

POST = ("item", "comment", "link")


def add_posts(member, subject, name):
    """Each has left an unread notice with another member, and has been reported."""
    anna, boris, carla = (make_member(f"{name}{number}") for number in range(3))
    own = make_item(subject, uploader=member)
    Picture.objects.create(pk=own.pk, pixels=b"pixels", hashes=b"hashes")
    Comment.objects.create(item=own, author=anna, text="Ha")
    Comment.objects.create(item=own, author=boris, text="Ho")
    theirs = make_item(subject, uploader=carla)
    comment = Comment.objects.create(item=theirs, author=member, text="Pills")
    Report.objects.create(visitor=make_visitor(), item=own, reason="spam")
    Report.objects.create(visitor=make_visitor(), comment=comment, reason="spam")
    make_item(subject, uploader=member, status=Status.WAITING)
    suggest_link(member, NewLink(f"https://{name}.test/"))


def snapshot(revision):
    entry = ("verb", "moderator", "member", "reason", "details", "part_of__verb", *POST)
    queries = (
        Item.objects.values("pk", "status", "comment_count"),
        Comment.objects.values("pk", "status"),
        Link.objects.values(),
        Action.objects.values(*entry),
        Report.objects.values("pk", *(f"settled_by__{name}" for name in POST)),
        Member.objects.values("pk", "has_unread"),
        RemovedPicture.objects.values("item"),
    )
    return [sorted(rows, key=repr) for rows in queries], sorted(changed_since(revision)[0])


@pytest.mark.django_db
def test_batches_leave_what_removing_one_by_one_does(member, moderator, jokes, monkeypatch):
    for name in ("first", "second"):
        add_posts(member, jokes, name)
    revision = latest_revision()

    def outcome():
        with transaction.atomic():
            banning.ban(member, moderator, "spam", remove_posts=True)
            banned = snapshot(revision)
            banning.lift(member, moderator)
            lifted = snapshot(revision)
            transaction.set_rollback(True)
        return banned, lifted

    with monkeypatch.context() as patch:
        patch.setattr(banning, "remove_all", lambda *_: None)
        one_by_one = outcome()
    assert one_by_one[0] != one_by_one[1]
    monkeypatch.setattr(banning, "_remove", lambda *_: pytest.fail("A post was left over."))
    assert outcome() == one_by_one


def test_more_posts_in_a_batch_take_no_more_queries(moderator, jokes):
    counts = []
    for size in (1, 10):
        spammer = make_member(f"spammer{size}")
        for _ in range(size):
            make_item(jokes, uploader=spammer)
        with CaptureQueriesContext(connection) as queries:
            banning.ban(spammer, moderator, "spam", remove_posts=True)
        counts.append(len(queries))
    assert not Item.objects.published().exists()
    assert counts[1] <= counts[0]
