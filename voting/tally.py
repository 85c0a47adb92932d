"""An item's totals, and the locks that keep them right.

Every writer locks visitors first and items second, each in the order of their ids.
"""

import json
import time
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from django.db import connection

from content.models import NEUTRAL_SCORE, empty_histogram
from members.models import FULL_WEIGHT
from runtime.queries import execute, fetch, locking, placeholders

# Every item starts as if this many voters had found it middling.
PRIOR_WEIGHT = 8 * FULL_WEIGHT

COLUMNS = "CAST(histogram AS TEXT), weight_sum, weighted_sum"
STORE = (
    "UPDATE content_item SET histogram = %s, vote_count = %s, vote_sum = %s, weight_sum = %s, "
    "weighted_sum = %s, score = %s, tallied_at = %s WHERE id = %s"
)
STORE_MANY = """
    UPDATE content_item SET histogram = (new ->> 0)::jsonb, vote_count = (new -> 1)::integer,
        vote_sum = (new -> 2)::bigint, weight_sum = (new -> 3)::bigint,
        weighted_sum = (new -> 4)::bigint, score = (new -> 5)::float, tallied_at = (new -> 6)::float
    FROM jsonb_array_elements(%s::jsonb) AS new WHERE id = (new -> 7)::bigint
"""


@dataclass
class Tally:
    item_id: int
    histogram: list[int] = field(default_factory=empty_histogram)
    weight_sum: int = 0
    weighted_sum: int = 0

    @classmethod
    def from_row(cls, item_id: int, histogram: str, weight_sum: int, weighted_sum: int) -> "Tally":
        return cls(item_id, json.loads(histogram), weight_sum, weighted_sum)

    def add(self, value: int, weight: int, *, times: int = 1) -> None:
        self.histogram[value - 1] += times
        self.weight_sum += times * weight
        self.weighted_sum += times * weight * value

    def remove(self, value: int, weight: int) -> None:
        self.add(value, weight, times=-1)

    @property
    def vote_count(self) -> int:
        return sum(self.histogram)

    @property
    def vote_sum(self) -> int:
        return sum(value * count for value, count in enumerate(self.histogram, 1))

    @property
    def score(self) -> float:
        """(8 * 5.5 + sum of weight * vote) / (8 + sum of weight)"""
        return (PRIOR_WEIGHT * NEUTRAL_SCORE + self.weighted_sum) / (PRIOR_WEIGHT + self.weight_sum)

    def store(self) -> None:
        execute(STORE, self._row())

    def _row(self) -> tuple[str, int, int, int, int, float, float, int]:
        return (
            json.dumps(self.histogram), self.vote_count, self.vote_sum, self.weight_sum,
            self.weighted_sum, self.score, time.time(), self.item_id,
        )  # fmt: skip


def lock_visitors(visitor_ids: Collection[int], *, removing: bool = False) -> dict[int, int]:
    """Lock visitors whose votes are about to change, and return the new revision of each."""
    if not visitor_ids:
        return {}
    ids = list(visitor_ids)
    removal = ", removal_revision = vote_revision + 1" if removing else ""
    return dict(
        fetch(
            f"UPDATE members_visitor SET vote_revision = vote_revision + 1{removal} WHERE id IN "
            f"(SELECT id FROM members_visitor WHERE id IN ({placeholders(ids)}) "
            f"ORDER BY id{locking()}) RETURNING id, vote_revision",
            ids,
        )
    )


def lock_tallies(item_ids: Collection[int]) -> dict[int, Tally]:
    if not item_ids:
        return {}
    ids = list(item_ids)
    rows = fetch(
        f"SELECT id, {COLUMNS} FROM content_item WHERE id IN ({placeholders(ids)}) "
        f"ORDER BY id{locking()}",
        ids,
    )
    return {row[0]: Tally.from_row(*row) for row in rows}


def store_tallies(tallies: Iterable[Tally]) -> None:
    rows = [tally._row() for tally in tallies]
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.executemany(STORE, rows)
        elif rows:
            # One statement, where `executemany` would send and plan one for each row.
            cursor.execute(STORE_MANY, [json.dumps(rows)])
