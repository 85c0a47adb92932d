"""A subject's best and worst items."""

import math

import numpy as np
from django.core.cache import cache
from numpy.typing import NDArray

from content.models import NEUTRAL_SCORE
from members.preferences import Preferences
from voting.item_pools import ItemPool, pool_of

LONGEST_LIST = 1000
CACHE_SECONDS = 60
# With fewer votes an item follows all those that have them, so a lone 10 cannot top the list.
ESTABLISHED_VOTES = 3


def ranking(subject_id: int, preferences: Preferences, *, best: bool) -> NDArray[np.int64]:
    pool = pool_of(subject_id)
    # A small site's lists follow each vote, and a large one's each half a percent of growth.
    growth = int(200 * math.log1p(pool.vote_counts.sum()))
    key = f"ranking:{subject_id}:{best}:{pool.revision}:{growth}"
    ranked = cache.get_or_set(key, lambda: _rank(pool, best), CACHE_SECONDS)
    positions, _ = pool.locate(ranked or [])
    return pool.ids[positions[pool.suiting(preferences)[positions]]]


def _rank(pool: ItemPool, best: bool) -> list[int]:
    [voted] = pool.vote_counts.nonzero()
    merit = (pool.scores[voted] - NEUTRAL_SCORE) * (1 if best else -1)
    order = np.lexsort((-merit, pool.vote_counts[voted] < ESTABLISHED_VOTES))
    ranked: list[int] = pool.ids[voted[order[:LONGEST_LIST]]].tolist()
    return ranked
