"""Items as the index holds them, and which of its rows a visitor or a check may see."""

from collections.abc import Collection, Iterable, Iterator

import numpy as np

from content.models import Item, Kind, Status
from content.muting import muted_item_ids
from members.preferences import Preferences
from recommend.matching.arrays import Mask
from recommend.matching.corpus import Document
from recommend.matching.index import Index

# Waiting items are indexed so that one can be told to be a repost of another.
INDEXED = (Status.PUBLISHED, Status.WAITING)
ITEMS_PER_QUERY = 500

# A document's group is its subject's id, followed by these bits.
_MATURE, _UNPUBLISHED, _MEDIA = 1, 2, 4
_FLAG_BITS = 3
_COLUMNS = (
    "pk", "title", "body", "description", "source",
    "subject", "mature", "status", "kind", "media_file",
)  # fmt: skip


def documents(item_ids: Iterable[int]) -> Iterator[Document]:
    ids = sorted(item_ids)
    for start in range(0, len(ids), ITEMS_PER_QUERY):
        items = Item.objects.filter(pk__in=ids[start : start + ITEMS_PER_QUERY]).order_by("pk")
        for row in items.values_list(*_COLUMNS):
            pk, title, body, description, source, subject_id, mature, status, kind, file = row
            if status in INDEXED:
                is_media = kind != Kind.TEXT
                unpublished = status != Status.PUBLISHED or (is_media and not file)
                flags = _MATURE * mature | _UNPUBLISHED * unpublished | _MEDIA * is_media
                yield Document(
                    pk, title, f"{body}\n{description}", source, subject_id << _FLAG_BITS | flags
                )


def visible_rows(index: Index, subject_ids: Collection[int], preferences: Preferences) -> Mask:
    harmless = _MEDIA | _MATURE * preferences.show_mature
    shown = [subject_id << _FLAG_BITS for subject_id in subject_ids]
    # For a few values this compares with each, ten times quicker than the default.
    rows: Mask = np.isin(index.corpus.groups & ~harmless, shown, kind="sort")
    if preferences.muted_words:
        rows &= ~np.isin(index.corpus.ids, muted_item_ids(preferences.muted_words))
    return rows


def text_rows(index: Index, *, published_only: bool) -> Mask:
    rows: Mask = index.corpus.groups & (_MEDIA | _UNPUBLISHED * published_only) == 0
    return rows
