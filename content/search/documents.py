"""Items as the index holds them, and which of its rows a visitor or a check may see."""

from collections.abc import Iterable, Iterator

from content.models import TEXT_FIELDS, Item, Kind, Status
from content.visibility import ItemArrays, visible_mask
from members.preferences import Preferences
from recommend.matching.arrays import Integers, Mask
from recommend.matching.corpus import Document
from recommend.matching.index import Index

# Waiting items are indexed so that one can be told to be a repost of another.
INDEXED = (Status.PUBLISHED, Status.WAITING)
ITEMS_PER_QUERY = 500

# A document's group is its subject's id, followed by these bits.
_MATURE, _UNPUBLISHED, _MEDIA = 1, 2, 4
_FLAG_BITS = 3
_FIELDS = (*TEXT_FIELDS, "subject", "mature", "status", "kind", "media_file")


def documents(item_ids: Iterable[int]) -> Iterator[Document]:
    ids = sorted(item_ids)
    for start in range(0, len(ids), ITEMS_PER_QUERY):
        items = Item.objects.filter(pk__in=ids[start : start + ITEMS_PER_QUERY]).order_by("pk")
        for item in items.only(*_FIELDS):
            if item.status in INDEXED:
                yield Document(item.pk, item.own_title, item.content, item.source, _group(item))


def visible_rows(index: Index, preferences: Preferences, subject_id: int | None = None) -> Mask:
    """In one subject, or in all."""
    groups = index.corpus.groups
    items = ItemArrays(index.corpus.ids, subject_ids(index), groups & _MATURE != 0)
    rows: Mask = visible_mask(items, preferences) & (groups & _UNPUBLISHED == 0)
    return rows if subject_id is None else rows & (items.subject_ids == subject_id)


def subject_ids(index: Index) -> Integers:
    return index.corpus.groups >> _FLAG_BITS


def text_rows(index: Index, *, published_only: bool) -> Mask:
    rows: Mask = index.corpus.groups & (_MEDIA | _UNPUBLISHED * published_only) == 0
    return rows


def _group(item: Item) -> int:
    is_media, is_unpublished = item.kind != Kind.TEXT, not item.is_published
    flags = _MATURE * item.mature | _UNPUBLISHED * is_unpublished | _MEDIA * is_media
    return item.subject_id << _FLAG_BITS | flags
