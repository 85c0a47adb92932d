"""A removed picture or video that is uploaded again waits for a moderator, whoever sends it."""

from collections.abc import Collection

from content.models import Item, Status
from participation.moderation.models import Action

HOLD_BACK = "hold_back"


def hold_back(item: Item) -> None:
    """Make it wait for approval. Call it in the transaction that would publish it."""
    item.status = Status.WAITING
    item.save(update_fields=["status"])
    Action.objects.create(verb=HOLD_BACK, item=item, member_id=item.uploader_id)


def held_back(item_ids: Collection[int]) -> set[int]:
    if not item_ids:
        return set()
    actions = Action.objects.filter(verb=HOLD_BACK, item__in=item_ids)
    return set(actions.values_list("item", flat=True))
