"""A visitor's votes as arrays, kept in memory while they are voting.

A copy is stamped with the visitor's vote revision. If they voted through another process, only
the newer votes are fetched; if a vote went away, all of them are.
"""

import threading
from collections import OrderedDict
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from content.models import Status
from members.models import Visitor
from runtime.local_caches import process_cache
from runtime.queries import fetch

# Bounds the memory: a visitor costs about as much as 200 votes, with what is derived for them.
MOST_VOTES_IN_MEMORY = 400_000
VOTES_PER_VISITOR = 200


@dataclass(frozen=True)
class History:
    """Oldest vote first. A changed vote moves to the end.

    Void votes are here too. Those that a merge left behind are not: they wait only for an undo.
    """

    revision: int
    item_ids: NDArray[np.int64]
    values: NDArray[np.int64]
    times: NDArray[np.float64]
    # What others derive from the votes. It is handed on for as long as votes are only added, so
    # an entry that notes how many votes it covers can be brought up to date with the rest.
    derived: dict[Any, Any] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.item_ids)

    def value_for(self, item_id: int) -> int | None:
        [positions] = (self.item_ids == item_id).nonzero()
        return int(self.values[positions[0]]) if len(positions) else None

    def time_of(self, item_id: int) -> float | None:
        [positions] = (self.item_ids == item_id).nonzero()
        return float(self.times[positions[0]]) if len(positions) else None

    def with_votes(self, revision: int, votes: list[tuple[int, int, float]]) -> "History":
        if not votes:
            return History(revision, self.item_ids, self.values, self.times, dict(self.derived))
        item_ids, values, times = zip(*votes, strict=True)
        one = len(votes) == 1
        replaced = self.item_ids == item_ids[0] if one else np.isin(self.item_ids, item_ids)
        only_added = not replaced.any()
        kept = slice(None) if only_added else ~replaced
        history = History(
            revision,
            np.concatenate((self.item_ids[kept], item_ids)),
            np.concatenate((self.values[kept], values)),
            np.concatenate((self.times[kept], times)),
            dict(self.derived) if only_added else {},
        )
        return history._by_time() if len(self) and times[0] < self.times[-1] else history

    def _by_time(self) -> "History":
        order = np.argsort(self.times, kind="stable")
        return History(self.revision, self.item_ids[order], self.values[order], self.times[order])


class _Recent:
    """An LRU cache of recent voters' histories."""

    def __init__(self) -> None:
        self._histories: OrderedDict[int, History] = OrderedDict()
        self._size = 0
        self._lock = threading.Lock()

    def get(self, visitor_id: int) -> History | None:
        return self._histories.get(visitor_id)

    def put(self, visitor_id: int, history: History) -> None:
        with self._lock:
            if (earlier := self._histories.pop(visitor_id, None)) is not None:
                self._size -= len(earlier) + VOTES_PER_VISITOR
            self._histories[visitor_id] = history
            self._size += len(history) + VOTES_PER_VISITOR
            while self._size > MOST_VOTES_IN_MEMORY:
                self._size -= len(self._histories.popitem(last=False)[1]) + VOTES_PER_VISITOR

    def clear(self) -> None:
        with self._lock:
            self._histories.clear()
            self._size = 0


_recent = _Recent()
process_cache(_recent.clear)


def history_of(visitor: Visitor) -> History:
    if not visitor.vote_revision:
        return _empty()
    history = _recent.get(visitor.pk)
    if history is not None and history.revision == visitor.vote_revision:
        return history
    if history is None or not visitor.removal_revision <= history.revision < visitor.vote_revision:
        history = _empty()
    newer = fetch(
        "SELECT item_id, value, time FROM voting_vote WHERE visitor_id = %s AND revision > %s "
        "AND item_id NOT IN (SELECT id FROM content_item WHERE status = %s) ORDER BY time, id",
        [visitor.pk, history.revision or -1, Status.MERGED.value],
    )
    history = history.with_votes(visitor.vote_revision, newer)
    _recent.put(visitor.pk, history)
    return history


def remember(visitor: Visitor, item_id: int, value: int, time: float) -> None:
    """Append a new vote to the cached history, unless that has missed other votes too."""
    history = _empty() if visitor.vote_revision == 1 else _recent.get(visitor.pk)
    if history is not None and history.revision == visitor.vote_revision - 1:
        _recent.put(visitor.pk, history.with_votes(visitor.vote_revision, [(item_id, value, time)]))


def _empty() -> History:
    return History(0, np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0, np.float64))
