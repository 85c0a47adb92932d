"""Following merges. A merged item keeps its row, which points at the item that was kept."""

from collections.abc import Iterable

from content.models import Item, Status


def kept_ids(item_ids: Iterable[int]) -> dict[int, int]:
    """For each item, the one that stands for it now: itself, unless it was merged."""
    kept = {item_id: item_id for item_id in item_ids}
    merged = Item.objects.filter(status=Status.MERGED, merged_into__isnull=False)
    passed: set[tuple[int, int]] = set()  # Only a damaged database has a loop.
    while not passed >= kept.items():
        passed |= kept.items()
        onward = dict(merged.filter(pk__in={*kept.values()}).values_list("pk", "merged_into"))
        kept = {item_id: onward.get(last) or last for item_id, last in kept.items()}
    return kept


def families(item_ids: Iterable[int]) -> dict[int, int]:
    """These items and then all that were merged into them, each with the item that it is under."""
    found = {item_id: item_id for item_id in item_ids}
    newest = dict(found)
    while newest:
        merged = Item.objects.filter(status=Status.MERGED, merged_into__in=list(newest))
        pairs = merged.order_by("pk").values_list("pk", "merged_into")
        newest = {pk: found[into] for pk, into in pairs if pk not in found and into}
        found |= newest
    return found


def family(item_id: int) -> list[int]:
    """The item, and then all that were merged into it."""
    return list(families([item_id]))


def part(item: Item, status: str) -> None:
    """Let a merged item stand alone again. `voting.merging.move_votes` must follow."""
    Item.objects.filter(pk=item.pk).change(status=status, merged_into=None)
