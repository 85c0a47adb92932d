"""Each subject's published items as arrays in memory, so that choosing one needs no query."""

import time
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from django.db.models import BigIntegerField, BooleanField, ExpressionWrapper, Q, QuerySet
from django.db.models.functions import Coalesce
from numpy.typing import ArrayLike, NDArray

from content.changes import ITEMS, changed_since, latest_revision
from content.models import Item
from content.visibility import ItemArrays, visible_mask, with_subject_shown
from members.models import FULL_WEIGHT
from members.preferences import Preferences
from runtime.local_caches import LocalCache

# In place of a subject's id: the pool of the whole site.
ALL_SUBJECTS = 0
REFRESH_SECONDS = 2
# A tally is stamped before it commits, and perhaps by a host whose clock is a little behind.
LATE_SECONDS = 5
MOST_CHANGES = 2000
TALLY_COLUMNS = ("vote_count", "vote_sum", "weight_sum", "weighted_sum", "score")
UPLOADER = Coalesce("uploader", 0, output_field=BigIntegerField())
PICTURED = ExpressionWrapper(~Q(thumbnail_file=""), BooleanField())
COLUMNS = (
    "pk", "subject", UPLOADER, "mature", *TALLY_COLUMNS,
    PICTURED, "reactions", "arrived", "created",
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class ItemPool:
    """Sorted by id. Tallies change in place; any other change makes a new pool."""

    subject_id: int
    revision: int
    ids: NDArray[np.int64]
    subject_ids: NDArray[np.int64]
    uploaders: NDArray[np.int64]
    mature: NDArray[np.bool_]
    vote_counts: NDArray[np.float64]
    vote_sums: NDArray[np.float64]
    # In whole votes.
    weights: NDArray[np.float64]
    weighted_sums: NDArray[np.float64]
    scores: NDArray[np.float64]
    # Pictures and videos, which have a thumbnail.
    pictured: NDArray[np.bool_]
    reactions: NDArray[np.float64]
    # In seconds since 1970. An import arrives long after it was posted.
    arrived: NDArray[np.float64]
    posted: NDArray[np.float64]
    # What others derive from the items, which is dropped with the pool.
    derived: dict[Any, Any] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.ids)

    def locate(self, item_ids: ArrayLike) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        """The positions of those items that are in this pool, and which of them they are."""
        wanted = np.asarray(item_ids, np.int64)
        if not len(self):
            return np.empty(0, np.intp), np.zeros(len(wanted), bool)
        positions = self.ids.searchsorted(wanted)
        found = self.ids.take(positions, mode="clip") == wanted
        return positions[found], found

    def visible_mask(self, preferences: Preferences) -> NDArray[np.bool_]:
        """A new mask of the items that the visitor has not hidden, were the subject shown."""
        items = ItemArrays(self.ids, self.subject_ids, self.mature)
        return visible_mask(items, with_subject_shown(preferences, self.subject_id))

    def in_subjects(self, subject_ids: frozenset[int]) -> NDArray[np.bool_]:
        """A mask that is shared, so the caller must not change it."""
        if (mask := self.derived.get(subject_ids)) is None:
            mask = self.derived[subject_ids] = np.isin(self.subject_ids, list(subject_ids))
        return mask

    def _set_tallies(self, item_ids: ArrayLike, tallies: NDArray[np.float64]) -> None:
        positions, found = self.locate(item_ids)
        counts, vote_sums, weights, weighted_sums, scores = tallies[found].T
        self.vote_sums[positions] = vote_sums
        self.vote_counts[positions], self.scores[positions] = counts, scores
        self.weights[positions] = weights / FULL_WEIGHT
        self.weighted_sums[positions] = weighted_sums / FULL_WEIGHT

    def _rows(self) -> NDArray[np.float64]:
        return np.column_stack((
            self.ids, self.subject_ids, self.uploaders, self.mature,
            self.vote_counts, self.vote_sums, self.weights * FULL_WEIGHT,
            self.weighted_sums * FULL_WEIGHT, self.scores,
            self.pictured, self.reactions, self.arrived, self.posted,
        ))  # fmt: skip

    @classmethod
    def _from_rows(cls, subject_id: int, revision: int, rows: NDArray[np.float64]) -> "ItemPool":
        columns = rows[rows[:, 0].argsort()].T
        ids, subjects, uploaders, mature, counts, sums, weights, weighted_sums, scores = columns[:9]
        pictured, reactions, arrived, posted = columns[9:]
        return cls(
            subject_id, revision, ids.astype(np.int64), subjects.astype(np.int64),
            uploaders.astype(np.int64), mature > 0, counts.copy(), sums.copy(),
            weights / FULL_WEIGHT, weighted_sums / FULL_WEIGHT, scores.copy(),
            pictured > 0, reactions.copy(), arrived.copy(), posted.copy(),
        )  # fmt: skip


@dataclass(frozen=True)
class _Pools:
    by_subject: dict[int, ItemPool]
    revision: int
    read_at: float


def pool_of(subject_id: int, *, fresh: bool = False) -> ItemPool:
    pools = _pools.refresh() if fresh else _pools.get()
    pool = pools.by_subject.get(subject_id)
    return pool or ItemPool._from_rows(subject_id, pools.revision, np.empty((0, len(COLUMNS))))


def note_tally(item: Item) -> None:
    """Count a vote in this process at once. The others see it at their next refresh."""
    for pool in pool_of(item.subject_id), pool_of(ALL_SUBJECTS):
        position = pool.ids.searchsorted(item.pk)
        if position < len(pool) and pool.ids[position] == item.pk:
            pool.vote_counts[position], pool.scores[position] = item.vote_count, item.score
            pool.vote_sums[position] = item.vote_sum
            pool.weights[position] = item.weight_sum / FULL_WEIGHT
            pool.weighted_sums[position] = item.weighted_sum / FULL_WEIGHT


def _load(previous: _Pools | None) -> _Pools:
    read_at = time.time()
    changed, revision = changed_since(previous.revision) if previous else ([], latest_revision())
    if previous is None or len(changed) > MOST_CHANGES:
        return _Pools(_refill({}, [], Item.objects.published(), revision), revision, read_at)
    pools = previous.by_subject
    if changed:
        pools = _refill(pools, changed, Item.objects.published().filter(pk__in=changed), revision)
    voted_on = Item.objects.filter(tallied_at__gt=previous.read_at - LATE_SECONDS)
    tallies = _array(voted_on, ("pk", *TALLY_COLUMNS))
    for pool in pools.values() if len(tallies) else ():
        pool._set_tallies(tallies[:, 0], tallies[:, 1:])
    return _Pools(pools, revision, read_at)


def _refill(
    pools: dict[int, ItemPool], gone: list[int], arriving: QuerySet[Item], revision: int
) -> dict[int, ItemPool]:
    fetched = [(*row, created.timestamp()) for *row, created in arriving.values_list(*COLUMNS)]
    rows = np.array(fetched, np.float64).reshape(-1, len(COLUMNS))
    touched = {ALL_SUBJECTS, *rows[:, 1].astype(np.int64).tolist()}
    touched |= {key for key, pool in pools.items() if pool.locate(gone)[1].any()}
    restocked = dict(pools)
    for subject_id in touched:
        parts = [rows if subject_id == ALL_SUBJECTS else rows[rows[:, 1] == subject_id]]
        if pool := pools.get(subject_id):
            parts.append(np.delete(pool._rows(), pool.locate(gone)[0], axis=0))
        restocked[subject_id] = ItemPool._from_rows(subject_id, revision, np.concatenate(parts))
    return restocked


def _array(items: QuerySet[Item], columns: tuple[Any, ...]) -> NDArray[np.float64]:
    return np.array(list(items.values_list(*columns)), np.float64).reshape(-1, len(columns))


_pools = LocalCache(_load, follows=ITEMS, every=REFRESH_SECONDS)
