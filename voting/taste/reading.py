"""The site's items and votes, in the form that `recommend.taste` takes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np
from django.db.models import Max, QuerySet

from content.models import TEXT_FIELDS, Item
from content.search.vectors import item_meanings
from members.models import FULL_WEIGHT, Visitor
from recommend.taste import History, Items, Votes
from recommend.taste.records import NOBODY
from recommend.taste.vocabulary import MOST_CHARACTERS
from runtime.queries import fetch
from voting.history import history_of
from voting.models import Vote
from voting.taste.topics import topics_of

VOTES_AT_ONCE = 50_000
VOTE_COLUMNS = np.dtype(
    [("visitor", "i8"), ("item", "i8"), ("value", "i1"), ("weight", "i2"), ("time", "f8")]
)


def votes_of(visitor: Visitor) -> History:
    history = history_of(visitor)
    return History(history.item_ids, history.values)


class Description(NamedTuple):
    """What the predictors read of an item."""

    pk: int
    uploader_id: int = NOBODY
    subject_id: int = NOBODY
    text: str = ""
    kind: str = ""
    source: str = ""

    @classmethod
    def of(cls, item: Item) -> "Description":
        uploader_id, text = item.uploader_id or NOBODY, item.text[:MOST_CHARACTERS]
        return cls(item.pk, uploader_id, item.subject_id, text, item.kind, item.source)


def _as_columns(rows: Sequence[Description], topics: Mapping[int, Sequence[int]]) -> Items:
    """Without their tallies."""
    return Items.of(
        [row.pk for row in rows],
        [row.text for row in rows],
        uploaders=[row.uploader_id for row in rows],
        subjects=[row.subject_id for row in rows],
        kinds=[row.kind for row in rows],
        sources=[row.source for row in rows],
        topics=[topics.get(row.pk, ()) for row in rows],
    )


def as_items(items: Sequence[Item]) -> Items:
    """With their tallies. Topics would cost a query, and the trained model knows them."""
    return replace(
        _as_columns([Description.of(item) for item in items], {}),
        texts=[item.text for item in items],
        weights=np.array([item.weight_sum / FULL_WEIGHT for item in items]),
        totals=np.array([item.weighted_sum / FULL_WEIGHT for item in items]),
    )


def read_descriptions(items: QuerySet[Item]) -> Iterator[Description]:
    return map(Description.of, items.only("uploader", "subject", "kind", *TEXT_FIELDS).iterator())


def read_texts(ids: list[int]) -> dict[int, str]:
    return {row.pk: row.text for row in read_descriptions(Item.objects.filter(pk__in=ids))}


def read_community() -> tuple[Items, Votes]:
    """Every published item, and the votes on them that are not void, oldest first."""
    votes = _read_votes()
    rows = list(read_descriptions(Item.objects.published().order_by("pk")))
    items = _as_columns(rows, topics_of())
    items = replace(items, vectors=item_meanings.get().meanings.stored(items.ids).astype("f4"))
    order = np.argsort(votes["time"], kind="stable")
    order = order[np.isin(votes["item"], items.ids)[order]]
    visitors, item_ids, values, weights = (
        votes[column][order] for column in ("visitor", "item", "value", "weight")
    )
    return items, Votes.of(visitors, item_ids, values, weights / FULL_WEIGHT)


def _read_votes() -> np.ndarray:
    last = Vote.objects.aggregate(last=Max("pk"))["last"] or 0
    sql = (
        "SELECT visitor_id, item_id, value, weight, time FROM voting_vote "
        "WHERE id > %s AND id <= %s AND NOT void ORDER BY id"
    )
    starts = range(0, last, VOTES_AT_ONCE)
    batches = (fetch(sql, [start, start + VOTES_AT_ONCE]) for start in starts)
    return np.fromiter(chain.from_iterable(batches), VOTE_COLUMNS)
