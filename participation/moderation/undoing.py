"""Every verb in the log, with its undo."""

from contextlib import suppress
from functools import partial

from django.utils.translation import gettext_lazy as _

from directory.edits import Edit
from participation.moderation import (
    banning,
    decisions,
    directory_edits,
    log,
    merging,
    reuploads,
    voiding,
)
from participation.moderation.conflicts import Conflict
from participation.moderation.models import Action
from voting.merging import move_votes

CORRECT_WORDS = "correct_words"

log.undoes(decisions.APPROVE, _("approved"))(decisions.take_back)
log.undoes(decisions.APPROVE_MATURE, _("approved for grown-ups"))(decisions.take_back)
log.undoes(decisions.MARK_MATURE, _("marked as for grown-ups"))(decisions.take_back)
log.undoes(decisions.DISMISS, _("dismissed reports"))(decisions.take_back)
log.undoes(banning.BAN, _("banned"))(banning.take_back)
log.undoes(banning.EXTEND_BAN, _("extended a ban"))(banning.take_back)
log.undoes(merging.MERGE, _("merged a repost"))(merging.unmerge)
log.undoes(merging.KEEP_BOTH, _("kept a suspected repost"))(merging.suspect_again)
log.undoes(merging.KEEP_PAIRS, _("kept several suspected reposts"))(merging.suspect_again)
log.undoes(voiding.VOID_BURST, _("voided a burst of votes"))(voiding.reopen_burst)
log.undoes(voiding.KEEP_BURST, _("kept a burst of votes"))(voiding.reopen_burst)
log.undoes(directory_edits.MERGE_TOPICS, _("merged two topics"))(directory_edits.part_topics)
log.notes(reuploads.HOLD_BACK, _("held back as removed before"))
log.notes(CORRECT_WORDS, _("corrected a picture’s words"))
log.notes(Edit.FILE, _("filed"))
log.notes(Edit.KEEP_OUT, _("kept out of the directory"))
log.notes(Edit.ADD, _("added a topic"))
log.notes(Edit.RENAME, _("renamed a topic"))
log.notes(Edit.TEACH, _("changed a topic’s keywords"))
log.notes(Edit.MOVE, _("moved a topic"))
log.notes(Edit.DELETE, _("deleted a topic"))


@log.undoes(decisions.REMOVE, _("removed"))
def restore(action: Action) -> log.Finish | None:
    """Items that a ban parted from this one are merged into it again."""
    decisions.take_back(action)
    if not (action.item_id and action.details.get("parted")):
        return None
    for repost_id in action.details["parted"]:
        with suppress(Conflict):  # It has been deleted, removed or merged elsewhere.
            merging.begin_merge(repost_id, action.item_id, action.undone_by, part_of=action.part_of)
    return partial(move_votes, action.item_id)
