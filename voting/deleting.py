"""Deleting items, with the votes and comments that were made on them and no others."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Q

from content.merges import families, part
from content.models import Item, ItemQuerySet, Status
from content.redirects import leave_redirect
from runtime.jobs import job
from runtime.pacing import paced
from voting.amending import LARGEST_BATCH, remove_votes
from voting.merging import move_votes
from voting.models import Vote
from voting.tally import lock_tallies


def delete_items(item_ids: Collection[int]) -> None:
    """What was merged into one of them comes back. One that was itself merged leaves a redirect."""
    merged = set(Item.objects.filter(status=Status.MERGED).values_list("pk", flat=True))
    # The merged go first, or they would come back for a moment.
    for ids in paced(sorted(item_ids, key=lambda pk: (pk not in merged, pk)), most=LARGEST_BATCH):
        with transaction.atomic():
            take_down(Item.objects.filter(pk__in=ids))
            finish = finish_deleting.ensure(*ids)
        finish()


@transaction.atomic
def take_down(items: ItemQuerySet) -> None:
    """The quick first step, after which the public sees nothing of them."""
    in_merges = items.filter(Q(status=Status.MERGED) | Q(merged_items__isnull=False))
    if ids := set(in_merges.values_list("pk", flat=True)):
        lock_tallies(families(ids))
        for item_id in sorted(ids):
            if item := Item.objects.filter(pk=item_id, merged_into__isnull=False).first():
                leave_redirect(item)
        merged = Item.objects.filter(status=Status.MERGED, merged_into__in=ids).without_redirects()
        for item in merged.select_related("merged_into", "uploader"):
            part(item, _status_on_return(item))
            move_votes.later(item.pk, item.merged_into_id)
    items.exclude(status__in=[Status.MERGED, Status.REMOVED]).change(status=Status.REMOVED)


@job(lane="erasure", attempts=10)
def finish_deleting(*item_ids: int) -> None:
    items = Item.objects.filter(pk__in=item_ids).exclude(status=Status.MERGED)
    while ids := list(items.values_list("pk", flat=True)):
        take_down(items)
        move_votes(*ids)
        with_redirects = list(families(ids))
        votes = Vote.objects.filter(item__in=with_redirects)
        remove_votes(votes)
        with transaction.atomic():
            lock_tallies(with_redirects)
            # A vote that was on its way when the item was taken down may have landed since.
            if not votes.exists():
                Item.objects.filter(pk__in=with_redirects).delete()


def _status_on_return(item: Item) -> str:
    """A moderator looks first if its twin was removed, or its uploader has been banned since."""
    twin_was_removed = item.merged_into is not None and item.merged_into.status == Status.REMOVED
    if twin_was_removed or (item.uploader is not None and not item.uploader.is_active):
        return Status.WAITING
    return item.status_before_merge
