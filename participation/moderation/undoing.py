from django.db.models import F
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from directory.edits import Edit
from directory.models import FiledBy, Topic
from members.models import Member
from participation.moderation import banning, directory_edits, log, reuploads, voiding
from participation.moderation.contributions import Columns, locked, write
from participation.moderation.decisions import APPROVE, DISMISS, MARK_MATURE, REMOVE
from participation.moderation.models import Action
from runtime.refusals import Refusal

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
