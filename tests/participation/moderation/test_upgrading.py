"""Merges and bans as 0.1.0 stored them, also half done, are upgraded and can be undone."""

from importlib import import_module

import pytest
from django.apps import apps

from content.comments.models import Comment
from content.models import Item, Status
from members.models import Member, Visitor
from participation.moderation.models import Action, Report
from tests.cast import make_item, make_visitor, visitor_behind, vote
from tests.participation.moderation.desk import fresh
from voting import amending, ballot
from voting.deleting import delete_items
from voting.models import Vote


@pytest.fixture
def upgrade(run_jobs):
    def run():
        migration = import_module("participation.moderation.migrations.0003_merges_and_bans")
        for operation in migration.Migration.operations:
            operation.code(apps, None)
        run_jobs()

    return run


def old_merge(repost, kept, moved):
    ids = list(Vote.objects.filter(item=repost).values_list("pk", flat=True))
    details = {"into": kept.pk, "status": "published", "votes": ids}
    Action.objects.create(verb="merge", item=repost, details=details)
    Item.objects.filter(pk=repost.pk).change(status=Status.MERGED, merged_into=kept)
    Vote.objects.filter(pk__in=ids[:moved]).update(item=kept)
    amending.recount([repost.pk, kept.pk])


@pytest.mark.parametrize("moved", [3, 1], ids=["whole", "interrupted"])
@pytest.mark.parametrize("ending", ["undo", "deletion"])
def test_an_old_merge_gives_its_votes_back(desk, jokes, upgrade, moved, ending):
    repost, kept = make_item(jokes, mature=True), make_item(jokes)
    vote(repost, 1, 2, 3)
    vote(kept, 10)
    old_merge(repost, kept, moved)
    upgrade()
    assert (fresh(kept).vote_sum, fresh(kept).mature) == (16, True)
    if ending == "undo":
        assert (desk.undo("merge"), fresh(kept).mature) == ("Undone.", False)
    else:
        delete_items([kept.pk])
    assert (fresh(repost).is_published, fresh(repost).vote_sum) == (True, 6)


@pytest.fixture
def old_ban(jokes, member, moderator):
    """It voided their vote, and was interrupted after the first of their two posts."""
    ballot.cast(visitor_behind(None, member), make_item(jokes), 10)
    Visitor.objects.update(void=True)
    amending.set_void(Vote.objects.all(), True)
    Member.objects.filter(pk=member.pk).update(is_active=False)
    ban = Action.objects.create(verb="ban", member=member, details={"void_votes": True})
    first = make_item(jokes, uploader=member, status=Status.REMOVED)
    details = {"before": {"status": "published"}, "after": {"status": "removed"}, "ban": ban.pk}
    Action.objects.create(verb="remove", member=member, item=first, details=details)
    make_item(jokes, uploader=member)


def test_an_old_ban_is_finished_and_is_undone_whole(desk, member, old_ban, upgrade):
    upgrade()
    assert not member.items.published()
    assert desk.undo("ban") == "Undone."
    assert (member.items.published().count(), Vote.objects.get().void) == (2, False)


def test_the_votes_count_again_of_someone_whom_the_admin_let_back_in(member, old_ban, upgrade):
    Member.objects.update(is_active=True)
    upgrade()
    assert (Visitor.objects.get().void, Vote.objects.get().void) == (False, False)
    assert member.items.published().count() == 1


def test_an_old_report_gets_the_words_of_its_comment(jokes, member, upgrade):
    comment = Comment.objects.create(item=make_item(jokes), author=member, text="You oaf")
    Report.objects.create(visitor=make_visitor(), comment=comment, reason="offensive")
    upgrade()
    assert Report.objects.get().quote == "You oaf"
