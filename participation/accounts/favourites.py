from django.db import transaction
from django.utils.translation import gettext as _

from content.display import items_for
from content.models import Item, Status
from members.models import Visitor
from runtime.refusals import Refusal

MOST_FAVOURITES = 2000


def set_favourite(visitor: Visitor, item_id: int, saved: bool) -> None:
    """Says what should hold instead of toggling, so that a double click changes nothing."""
    with transaction.atomic():
        row = Visitor.objects.filter(pk=visitor.pk)
        stored = row.select_for_update(no_key=True).values_list("favourites", flat=True).first()
        ids = [other for other in stored or [] if other != item_id] + [item_id] * saved
        if len(ids) > MOST_FAVOURITES:
            raise Refusal(
                _("There is room for %(most)d favourites. Please remove some first.")
                % {"most": MOST_FAVOURITES}
            )
        row.update(favourites=ids)
    visitor.favourites = ids


def items_standing_for(ids: list[int]) -> list[Item | None]:
    """For each favourite its item, or the one it was merged into; None if neither is public."""
    merged = Item.objects.filter(status=Status.MERGED)
    followed: set[int] = set()
    while onward := dict(
        merged.filter(pk__in=set(ids) - followed).values_list("pk", "merged_into")
    ):
        followed |= onward.keys()
        ids = [onward.get(item_id) or item_id for item_id in ids]
    items = {item.pk: item for item in items_for(ids)}
    return [items.get(item_id) for item_id in ids]
