from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from content.models import Item, Status
from participation.moderation import log
from participation.moderation.models import Action
from participation.reposts.merging import KEEP_BOTH, MERGE
from participation.reposts.models import Suspicion
from runtime.refusals import Refusal
from voting.amending import move_to_item, revive_merged
from voting.models import Vote

VOTES_PER_QUERY = 5000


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
