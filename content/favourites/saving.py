"""Saving, removing and listing a visitor's favourites."""

from functools import lru_cache

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from content.changes import items_revision
from content.favourites.models import Favourite
from content.merges import family, kept_ids
from content.models import Item
from members.models import Visitor
from runtime.local_caches import process_cache
from runtime.refusals import Refusal

MOST_FAVOURITES = 2000


def favourite_ids(visitor: Visitor) -> tuple[int, ...]:
    """Newest first. The item that was kept stands in for those merged into it."""
    if not visitor.favourite_revision:
        return ()
    return _favourite_ids(visitor.pk, visitor.favourite_revision, items_revision.get())


@transaction.atomic
def set_favourite(visitor: Visitor, item_id: int, saved: bool) -> None:
    """Says what should hold instead of toggling, so that a double click changes nothing."""
    if not _note_change(visitor):
        return
    theirs = Favourite.objects.filter(visitor=visitor)
    same_item = theirs.filter(item__in=family(item_id))
    if not saved:
        same_item.delete()
    elif not same_item.exists():
        if theirs.count() >= MOST_FAVOURITES:
            raise Refusal(
                _("There is room for %(most)d favourites. Please remove some first.")
                % {"most": MOST_FAVOURITES}
            )
        # The lock keeps the item from being deleted before this commits.
        if Item.objects.select_for_update(no_key=True).filter(pk=item_id).values("pk"):
            Favourite.objects.create(visitor=visitor, item_id=item_id)
    visitor.refresh_from_db(fields=["favourite_revision"])


@transaction.atomic
def move_favourites(visitor: Visitor, account: Visitor) -> None:
    """As many as the account has room for."""
    if visitor.favourite_revision and _note_change(account):
        present = list(account.favourite_set.values_list("item", flat=True))
        new = visitor.favourite_set.exclude(item__in=present).order_by("pk")
        moving = new.values_list("pk", flat=True)[: max(0, MOST_FAVOURITES - len(present))]
        Favourite.objects.filter(pk__in=list(moving)).update(visitor=account)
        visitor.favourite_set.all().delete()


def _note_change(visitor: Visitor) -> bool:
    """Locks the visitor's row, and says whether it still exists."""
    row = Visitor.objects.filter(pk=visitor.pk)
    return bool(row.update(favourite_revision=F("favourite_revision") + 1))


@lru_cache(maxsize=512)
def _favourite_ids(visitor_id: int, _their_revision: int, _items_revision: int) -> tuple[int, ...]:
    """Cached because every vote page shows a star. The revisions change whenever the result can."""
    saved = Favourite.objects.filter(visitor=visitor_id).order_by("-pk")
    return tuple(dict.fromkeys(kept_ids(saved.values_list("item", flat=True)).values()))


process_cache(_favourite_ids.cache_clear)
