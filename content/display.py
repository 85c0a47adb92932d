"""Fetching items to show. Indexes and caches may lag, so visibility is checked again here."""

from collections.abc import Sequence

from django.http import Http404
from django.utils.translation import gettext as _

from content.models import Item, Status
from content.subjects import subject_with_id
from content.visibility import is_visible, may_open, veil_of
from members.models import Member
from members.preferences import Preferences
from runtime.queries import columns, fetch, from_row, placeholders

# Plain SQL, because every vote fetches two items.
ITEMS_AND_UPLOADER_NAMES = (
    f"SELECT {', '.join(columns(Item))}, username FROM content_item "
    "LEFT JOIN members_member ON members_member.id = uploader_id WHERE content_item.id IN "
)


def item_with_id(item_id: int) -> Item | None:
    """Whatever its status."""
    return items_by_id([item_id]).get(item_id)


def items_by_id(ids: Sequence[int]) -> dict[int, Item]:
    """Whatever their status."""
    rows = fetch(f"{ITEMS_AND_UPLOADER_NAMES}({placeholders(ids)})", ids) if ids else []
    items = {}
    for *values, uploader_name in rows:
        item = from_row(Item, values)
        item.uploader_name, item.subject = uploader_name, subject_with_id(item.subject_id)
        items[item.pk] = item
    return items


def item_or_404(item_id: int, member: Member | None = None) -> Item:
    """A published item, or the one it was merged into. Its uploader and moderators see any."""
    item = item_with_id(item_id)
    while item and item.status == Status.MERGED and item.merged_into_id:
        item = item_with_id(item.merged_into_id)
    if item and may_open(item, member):
        return item
    raise Http404(_("There is no such item."))


def items_for(ids: Sequence[int], preferences: Preferences | None = None) -> list[Item]:
    """In the order of `ids`, without those that are unpublished or that the visitor has hidden."""
    found = items_by_id([int(item_id) for item_id in ids])
    return [
        item
        for item_id in ids
        if (item := found.get(item_id))
        and (is_visible(item, preferences) if preferences else item.is_published)
    ]


def title_for(item: Item, preferences: Preferences) -> str:
    veil = veil_of(item, preferences)
    return str(veil.title) if veil else item.title
