"""A caption shows the picture that it was drawn on, so it shares that picture's mature mark."""

from collections.abc import Collection

from content.merges import families
from content.models import Item, Status


def mark_captions(item: Item) -> list[int]:
    """Captions on captions too. Returns the ids of those that were not mature yet."""
    marked: list[int] = []
    pictures = [item.pk]
    unmarked = Item.objects.filter(mature=False).exclude(pk=item.pk).values_list("pk", flat=True)
    while pictures := list(unmarked.filter(caption_of__in=families(pictures))):
        Item.objects.filter(pk__in=pictures).change(mature=True)
        marked += pictures
    return marked


def unmark_captions(ids: Collection[int]) -> None:
    """Undo `mark_captions`. One into which a mature item has been merged keeps the mark."""
    twins = Item.objects.filter(status=Status.MERGED, mature=True).exclude(pk__in=ids)
    Item.objects.filter(pk__in=ids).exclude(merged_items__in=twins).change(mature=False)
