"""What a topic holds, best first. The items' places are kept in memory."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from django.db.models import BigIntegerField
from django.db.models.functions import Coalesce
from numpy.typing import NDArray

from content.models import Item
from content.muting import is_muted_text
from content.visibility import ItemArrays, visible_mask
from directory.models import FILINGS, Link, Topic
from directory.redirects import all_redirects
from members.preferences import Preferences
from runtime.local_caches import LocalCache

REFRESH_SECONDS = 30  # Votes reorder the items, and moderators remove some.
Ids = NDArray[np.int64]
_NOTHING: Ids = np.zeros(0, np.int64)


@dataclass(frozen=True)
class _FiledItems:
    """Best first."""

    ids: Ids
    subjects: Ids
    mature: NDArray[np.bool_]
    positions: dict[int, Ids]  # By topic, with its sub-topics folded in.


class ItemsByTopic:
    """The filed items that one visitor may see."""

    def __init__(self, preferences: Preferences) -> None:
        self._items = items = _filed_items.get()
        self._visible = visible_mask(
            ItemArrays(items.ids, items.subjects, items.mature), preferences
        )

    def __getitem__(self, topic_id: int) -> Ids:
        positions = self._items.positions.get(topic_id, _NOTHING)
        return self._items.ids[positions[self._visible[positions]]]


def topic_item_ids(topic_id: int) -> Ids:
    """The items in the topic and its sub-topics. Check their visibility before showing them."""
    items = _filed_items.get()
    return items.ids[items.positions.get(topic_id, _NOTHING)]


def topic_links(topic: Topic, window: slice, preferences: Preferences) -> list[Link]:
    """The topic's own links: first those that people filed, then the surest of the machine's."""
    listed = Link.objects.listed().values_list("pk", "confidence")
    ranked = listed.filter(topic=topic)
    if (seconds := listed.filter(second_topic=topic)).exists():
        ranked = ranked.union(seconds, all=True)
    ids = [pk for pk, _ in ranked.order_by("-confidence", "pk")[window]]
    links = Link.objects.only("url", "title", "description").in_bulk(ids)
    return [
        link
        for pk in ids
        if (link := links.get(pk))
        and not is_muted_text(f"{link} {link.description}", preferences.muted_words)
    ]


def breadcrumbs(topic: Topic) -> list[Topic]:
    """Its ancestors, from the top."""
    ancestors = Topic.objects.in_bulk(topic.line[:-1]).values()
    return sorted(ancestors, key=lambda ancestor: len(ancestor.lineage))


def _load(_: object) -> _FiledItems:
    second = Coalesce("filing__second_topic", 0, output_field=BigIntegerField())
    items = Item.objects.published().filter(filing__topic__isnull=False).order_by("-score", "-pk")
    rows = list(items.values_list("pk", "subject", "mature", "filing__topic", second))
    ids, subjects, mature, firsts, seconds = np.array(rows, np.int64).reshape(-1, 5).T
    own = defaultdict(list)
    for position, topic_ids in enumerate(zip(firsts.tolist(), seconds.tolist(), strict=True)):
        for topic_id in filter(None, topic_ids):
            own[topic_id].append(position)
    folded: dict[int, list[int]] = defaultdict(list)
    for topic in Topic.objects.only("lineage").in_bulk(own).values():
        for topic_id in topic.line:
            folded[topic_id] += own[topic.pk]
    positions = {topic_id: np.unique(found) for topic_id, found in folded.items()}
    # A round that began in a topic goes on in the one that it was merged into.
    positions |= {old: positions.get(new, _NOTHING) for old, new in all_redirects().items()}
    return _FiledItems(ids, subjects, mature > 0, positions)


_filed_items = LocalCache(_load, follows=FILINGS, every=REFRESH_SECONDS)
