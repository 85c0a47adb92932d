"""Lists of items that were fixed earlier, such as a game's, as they stand now."""

from collections.abc import Sequence

from content.display import items_by_id
from content.merges import kept_ids
from content.models import Item


def current_items(item_ids: Sequence[int | None]) -> list[Item | None]:
    """One entry for each id: its item, the one that it was merged into, or None if it is gone.

    Where a merge has made two entries the same item, only one of them keeps it.
    """
    kept = kept_ids(filter(None, item_ids))
    found = items_by_id(list(kept.values()))
    owners = {kept_id: item_id for item_id, kept_id in kept.items()}
    owners |= {item_id: item_id for item_id in kept if item_id in owners}
    items = {owner: found.get(kept_id) for kept_id, owner in owners.items()}
    published = {owner: item for owner, item in items.items() if item and item.is_published}
    return [published.get(item_id or 0) for item_id in item_ids]
