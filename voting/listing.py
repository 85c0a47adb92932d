"""The newest items and the best of a period, chosen from the pools in memory."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from content.visibility import Mask
from members.models import Visitor
from members.preferences import Preferences
from voting.item_pools import ALL_SUBJECTS, ItemPool, pool_of
from voting.next_item import unvoted
from voting.rankings import has_merit, merits

# Longer than any item's age, so an item that is put back by it comes after all the others.
PUT_BACK_SECONDS = 1e11


class Cursor(NamedTuple):
    """A place among the newest, which stays put when items arrive or go."""

    posted: float
    item_id: int


@dataclass(frozen=True)
class Selection:
    """Some items of a pool. Each method that narrows it returns a new one."""

    pool: ItemPool
    mask: Mask
    # What `newest` sorts by: when each item of the pool was posted, unless it was put back.
    posted: NDArray[np.float64]

    @classmethod
    def visible(
        cls, preferences: Preferences, subject_id: int = ALL_SUBJECTS, *, fresh: bool = False
    ) -> Self:
        pool = pool_of(subject_id, fresh=fresh)
        return cls(pool, pool.visible_mask(preferences), pool.posted)

    def __len__(self) -> int:
        return int(np.count_nonzero(self.mask))

    def where(self, mask: Mask) -> Self:
        return replace(self, mask=self.mask & mask)

    def with_imports_last(self, foreign_subject_ids: frozenset[int]) -> Self:
        """Put back what came before any member's post, and behind that the foreign imports.

        Otherwise a chat's posts, which keep their old dates, would follow the whole starter pack.
        """
        pool, by_member = self.pool, self.pool.uploaders != 0
        came_first = pool.arrived < pool.arrived.min(where=by_member, initial=np.inf)
        steps = came_first + 2 * (pool.in_subjects(foreign_subject_ids) & ~by_member)
        return replace(self, posted=self.posted - PUT_BACK_SECONDS * steps)

    def pictures(self) -> Self:
        return self.where(self.pool.pictured)

    def with_merit(self) -> Self:
        return self.where(has_merit(self.pool))

    def posted_since(self, seconds: float) -> Self:
        return self.where(self.pool.posted >= seconds)

    def arrived_since(self, seconds: float) -> Self:
        return self.where(self.pool.arrived > seconds)

    def older_than(self, cursor: Cursor) -> Self:
        posted, ids = self.posted, self.pool.ids
        at_once = (posted == cursor.posted) & (ids < cursor.item_id)
        return self.where((posted < cursor.posted) | at_once)

    def only(self, item_ids: Sequence[int]) -> Self:
        return self.where(self._among(item_ids))

    def without(self, item_ids: Sequence[int]) -> Self:
        return self.where(~self._among(item_ids))

    def newest(self, limit: int) -> list[Cursor]:
        positions = self._highest(self.posted, limit)
        columns = self.posted[positions].tolist(), self.pool.ids[positions].tolist()
        return list(map(Cursor, *columns))

    def best(self, limit: int) -> list[int]:
        ids: list[int] = self.pool.ids[self._highest(merits(self.pool), limit)].tolist()
        return ids

    def _among(self, item_ids: Sequence[int]) -> Mask:
        mask = np.zeros(len(self.pool), bool)
        mask[self.pool.locate(item_ids)[0]] = True
        return mask

    def _highest(self, keys: NDArray[np.float64], limit: int) -> NDArray[np.intp]:
        """Positions by falling key, and then by falling id. Only the head is sorted."""
        [positions] = self.mask.nonzero()
        keys = keys[positions]
        if len(keys) > limit:
            in_head = keys >= np.partition(keys, -limit)[-limit]
            positions, keys = positions[in_head], keys[in_head]
        return positions[np.argsort(keys, kind="stable")[::-1][:limit]]


def best_of(
    preferences: Preferences, since: datetime, until: datetime | None = None, limit: int = 10
) -> list[int]:
    """The ids of the items that were posted in that period and have votes, best first."""
    listed = Selection.visible(preferences).posted_since(since.timestamp()).with_merit()
    if until:
        listed = listed.where(listed.pool.posted < until.timestamp())
    return listed.best(limit)


def arrivals(visitor: Visitor, since: float) -> Selection:
    """What has come since then and still waits for their vote."""
    pool = pool_of(ALL_SUBJECTS)
    return Selection(pool, unvoted(visitor, pool), pool.posted).arrived_since(since)
