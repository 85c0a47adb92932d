"""The site's items and votes, in the form that `recommend.taste` takes."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from django.db.models import Max, QuerySet

from content.models import TEXT_FIELDS, Item
from members.models import FULL_WEIGHT, Visitor
from recommend.taste import History, Items, Votes
from recommend.taste.records import NOBODY
from recommend.taste.traits import MOST_CHARACTERS
from runtime.queries import fetch
from voting.history import history_of
from voting.models import Vote

VOTES_AT_ONCE = 50_000
VOTE_COLUMNS = np.dtype(
    [("visitor", "i8"), ("item", "i8"), ("value", "i1"), ("weight", "i2"), ("time", "f8")]
)


def votes_of(visitor: Visitor) -> History:
    history = history_of(visitor)
    return History(history.item_ids, history.values)


def as_items(items: Sequence[Item]) -> Items:
    return Items.of(
        [item.pk for item in items],
        [item.text for item in items],
        uploaders=[item.uploader_id or NOBODY for item in items],
        subjects=[item.subject_id for item in items],
        weights=[item.weight_sum / FULL_WEIGHT for item in items],
        totals=[item.weighted_sum / FULL_WEIGHT for item in items],
    )


def read_texts(ids: list[int]) -> dict[int, str]:
    return {pk: text for pk, _, _, text in _described(Item.objects.filter(pk__in=ids))}


def read_community() -> tuple[Items, Votes]:
    """Every published item, and the votes on them that are not void, oldest first."""
    votes = _read_votes()
    rows = _described(Item.objects.published().order_by("pk"))
    items = Items.of(
        [row[0] for row in rows],
        [row[3] for row in rows],
        uploaders=[row[1] or NOBODY for row in rows],
        subjects=[row[2] for row in rows],
    )
    order = np.argsort(votes["time"], kind="stable")
    order = order[np.isin(votes["item"], items.ids)[order]]
    visitors, item_ids, values, weights = (
        votes[column][order] for column in ("visitor", "item", "value", "weight")
    )
    return items, Votes.of(visitors, item_ids, values, weights / FULL_WEIGHT)


def _described(items: QuerySet[Item]) -> list[tuple[int, int | None, int, str]]:
    """Id, uploader, subject, and as much of `Item.text` as the predictors read."""
    return [
        (item.pk, item.uploader_id, item.subject_id, item.text[:MOST_CHARACTERS])
        for item in items.only("uploader", "subject", *TEXT_FIELDS).iterator()
    ]


def _read_votes() -> np.ndarray:
    last = Vote.objects.aggregate(last=Max("pk"))["last"] or 0
    sql = (
        "SELECT visitor_id, item_id, value, weight, time FROM voting_vote "
        "WHERE id > %s AND id <= %s AND NOT void ORDER BY id"
    )
    starts = range(0, last, VOTES_AT_ONCE)
    batches = (fetch(sql, [start, start + VOTES_AT_ONCE]) for start in starts)
    return np.fromiter(chain.from_iterable(batches), VOTE_COLUMNS)
