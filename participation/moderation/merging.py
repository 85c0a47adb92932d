"""A moderator's two answers to a suspected repost: merge the items, or keep both."""

from django.db import transaction
from django.utils.translation import gettext as _

from content.models import Item, Status
from content.search.documents import INDEXED
from members.models import Member
from participation.moderation.models import Action
from participation.reposts.models import Suspicion
from runtime.refusals import Refusal
from voting.amending import move_to_item
from voting.models import Vote

MERGE, KEEP_BOTH = "merge", "keep_both"


def merge(repost_id: int, kept_id: int, moderator: Member) -> Action:
    """The repost's address leads to the kept item from now on, and its votes count there."""
    votes = Vote.objects.filter(item=repost_id)
    with transaction.atomic():
        both = Item.objects.filter(pk__in=[repost_id, kept_id], status__in=INDEXED).order_by("pk")
        items = {item.pk: item for item in both.select_for_update(no_key=True)}
        if len(items) < 2:
            raise Refusal(_("One of the two has been merged or removed already."), status=409)
        if not items[kept_id].is_published:
            raise Refusal(_("Approve the item that you want to keep first."), status=409)
        repost = items[repost_id]
        # The votes are noted before they move, so that even an interrupted merge can be undone.
        details = {
            "into": kept_id,
            "status": repost.status,
            "votes": [*votes.values_list("pk", flat=True)],
        }
        action = Action.objects.create(
            verb=MERGE, moderator=moderator, item=repost, member=repost.uploader, details=details
        )
        Suspicion.objects.filter(original=repost_id).exclude(item=kept_id).update(original=kept_id)
        Item.objects.filter(pk=repost_id).change(status=Status.MERGED, merged_into=kept_id)
    action.details["votes"] = move_to_item(votes, kept_id)
    action.save(update_fields=["details"])
    return action


def keep_both(suspicion: Suspicion, moderator: Member) -> None:
    with transaction.atomic():
        if Suspicion.objects.filter(pk=suspicion.pk, dismissed=False).update(dismissed=True):
            Action.objects.create(verb=KEEP_BOTH, moderator=moderator, item_id=suspicion.pk)


def pair_up(first: Item, second: Item) -> None:
    """Queue a pair that the check missed."""
    earlier_id, later_id = sorted((first.pk, second.pk))
    Suspicion.objects.update_or_create(
        item_id=later_id, defaults={"original_id": earlier_id, "likeness": None, "dismissed": False}
    )
