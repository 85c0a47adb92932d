from django.db.models import F
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from content.models import Item, Status
from directory.edits import Edit
from directory.models import FiledBy, Topic
from members.models import Member
from participation.moderation import banning, directory_edits, log, reuploads, voiding
from participation.moderation.contributions import Columns, locked, write
from participation.moderation.decisions import APPROVE, DISMISS, MARK_MATURE, REMOVE
from participation.moderation.merging import KEEP_BOTH, MERGE
from participation.moderation.models import Action
from participation.reposts.models import Suspicion
from runtime.refusals import Refusal
from voting.amending import move_to_item, revive_merged
from voting.models import Vote

VOTES_PER_QUERY = 5000

log.undoes(banning.BAN, _("banned"))(banning.lift)
log.undoes(voiding.VOID_BURST, _("voided a burst of votes"))(voiding.reopen_burst)
log.undoes(voiding.KEEP_BURST, _("kept a burst of votes"))(voiding.reopen_burst)
log.undoes(directory_edits.MERGE_TOPICS, _("merged two topics"))(directory_edits.part_topics)
log.notes(reuploads.HOLD_BACK, _("held back as removed before"))
log.notes(Edit.FILE, _("filed"))
log.notes(Edit.KEEP_OUT, _("kept out of the directory"))
log.notes(Edit.ADD, _("added a topic"))
log.notes(Edit.RENAME, _("renamed a topic"))
log.notes(Edit.TEACH, _("changed a topic’s keywords"))
log.notes(Edit.MOVE, _("moved a topic"))
log.notes(Edit.DELETE, _("deleted a topic"))


@log.undoes(APPROVE, _("approved"), atomic=True)
@log.undoes(REMOVE, _("removed"), atomic=True)
@log.undoes(MARK_MATURE, _("marked as for grown-ups"), atomic=True)
@log.undoes(DISMISS, _("dismissed reports"), atomic=True)
def take_back(action: Action) -> None:
    """Only while the decision still holds, so that no undo overrides a later decision."""
    contribution = action.contribution and locked(action.contribution)
    if contribution is None:
        raise Refusal(gettext("That has been deleted since."), status=409)
    before, after = action.details["before"], action.details["after"]
    decided = {"status", "mature"} & {*after}
    has_changed = any(getattr(contribution, name) != after[name] for name in decided)
    # After its author's edit, a second decision may have led to the same state.
    repeats = contribution.actions.filter(verb=action.verb, pk__gt=action.pk, undone=None)
    if has_changed or (decided and repeats.exists()):
        raise Refusal(gettext("That has changed since. Undo the later decision first."), status=409)
    if action.details.get("credited"):
        author = Member.objects.filter(pk=action.member_id or 0, approvals__gt=0)
        author.update(approvals=F("approvals") - 1)
    action.reports.update(settled_by=None)
    if before:
        write(contribution, _without_lost_topics(before))


def _without_lost_topics(columns: Columns) -> Columns:
    """A link whose topic has gone since is filed afresh."""
    topic_ids = {columns.get("topic_id"), columns.get("second_topic_id")} - {None}
    if Topic.objects.filter(pk__in=topic_ids).count() == len(topic_ids):
        return columns
    return columns | {"topic_id": None, "second_topic_id": None, "filed_by": FiledBy.NOBODY}


@log.undoes(MERGE, _("merged a repost"))
def unmerge(action: Action) -> None:
    if action.item_id is None:
        raise Refusal(gettext("That item has been deleted since."), status=409)
    kept_id, vote_ids = action.details["into"], action.details["votes"]
    if Item.objects.filter(pk=kept_id, status=Status.MERGED).exists():
        raise Refusal(gettext("The kept item was merged later. Undo that first."), status=409)
    # First, or a history that is read meanwhile would miss the votes that have moved back.
    revive_merged(Item.objects.filter(pk=action.item_id), action.details["status"])
    for start in range(0, len(vote_ids), VOTES_PER_QUERY):
        moved = Vote.objects.filter(item=kept_id, pk__in=vote_ids[start : start + VOTES_PER_QUERY])
        move_to_item(moved, action.item_id)


@log.undoes(KEEP_BOTH, _("kept a suspected repost"))
def suspect_again(action: Action) -> None:
    Suspicion.objects.filter(pk=action.item_id).update(dismissed=False)
