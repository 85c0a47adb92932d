"""Splits bulk writes into short transactions, so that votes are not blocked meanwhile."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from django.db import connection
from django.db.models import QuerySet

from runtime.queries import fetch

SHORTEST_SECONDS = 0.005
LONGEST_SECONDS = 0.5
POSTGRESQL_SECONDS = 0.02
# Long enough for a waiting SQLite writer, which tries every millisecond, to get in.
GAP_SECONDS = 0.002
BUSY_FOR_SECONDS = 0.2
PAUSE_WHEN_BUSY = 3
KEYS_IN_MEMORY = 50_000

T = TypeVar("T")


def paced(
    rows: Sequence[T],
    *,
    first: int = 20,
    most: int = 5000,
    is_contended: Callable[[], bool] = lambda: True,
) -> Iterator[Sequence[T]]:
    """Slices of `rows`, each sized to be written in a moment, and none smaller than `first`.

    Write each slice in its own transaction, and compute beforehand. On PostgreSQL, slices grow
    while `is_contended` says that nobody has wanted the same rows since it was last asked.
    """
    pace = _SqlitePace() if connection.vendor == "sqlite" else _PostgresqlPace(is_contended)
    size, position = first, 0
    while position < len(rows):
        started = pace.clock()
        yield rows[position : position + size]
        seconds = max(pace.clock() - started, 1e-6)
        position += size
        if position < len(rows):
            allowed = pace.give_way(seconds)
            size = max(first, min(most, 2 * size, int(size * allowed / seconds)))


def delete_paced(rows: QuerySet[Any], *, first: int = 20) -> None:
    """Delete in short batches. The filter is applied again to each batch."""
    while keys := list(rows.values_list("pk", flat=True)[:KEYS_IN_MEMORY]):
        for some in paced(keys, first=first):
            rows.filter(pk__in=some).delete()


class _PostgresqlPace:
    """PostgreSQL locks only the rows in hand, so short slices are enough."""

    def __init__(self, is_contended: Callable[[], bool]) -> None:
        self._is_contended = is_contended
        self._quiet_since = time.monotonic()

    def clock(self) -> float:
        return time.monotonic()

    def give_way(self, seconds: float) -> float:
        """Say how long the next slice may take, after one that took `seconds`."""
        if self._is_contended():
            self._quiet_since = time.monotonic()
        return _allowance(time.monotonic() - self._quiet_since, POSTGRESQL_SECONDS)


class _SqlitePace:
    """SQLite has one writer at a time, and writes long slices several times more cheaply.

    A slice may take a quarter of the time since anyone else wrote. So it takes 5 ms among voters,
    who also get most of the time, and half a second on an idle site.
    """

    def __init__(self) -> None:
        self._version = _version_written_by_others()
        self._quiet_since = time.monotonic()
        self._busy_until = 0.0

    def clock(self) -> float:
        # Waiting for the lock or the disk takes as long for one row as for many.
        return time.thread_time()

    def give_way(self, seconds: float) -> float:
        if connection.in_atomic_block:
            return LONGEST_SECONDS
        busy = time.monotonic() < self._busy_until
        time.sleep(PAUSE_WHEN_BUSY * min(seconds, BUSY_FOR_SECONDS / 4) if busy else GAP_SECONDS)
        previous, self._version = self._version, _version_written_by_others()
        now = time.monotonic()
        if self._version != previous:
            self._quiet_since, self._busy_until = now, now + BUSY_FOR_SECONDS
        return _allowance(now - self._quiet_since, SHORTEST_SECONDS)


def _allowance(quiet_seconds: float, shortest: float) -> float:
    return min(max(quiet_seconds / 4, shortest), LONGEST_SECONDS)


def _version_written_by_others() -> int:
    [(version,)] = fetch("PRAGMA data_version")
    return int(version)
