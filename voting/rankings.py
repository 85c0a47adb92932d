"""A subject's best and worst items."""

import math

import numpy as np
from django.core.cache import cache
from numpy.typing import NDArray

from content.models import NEUTRAL_SCORE
from members.preferences import Preferences
from voting.shelf import Shelf, shelf_of

LONGEST_LIST = 1000
CACHE_SECONDS = 60
# With fewer votes an item follows all those that have them, so a lone 10 cannot top the list.
ESTABLISHED_VOTES = 3


def ranking(subject_id: int, preferences: Preferences, *, best: bool) -> NDArray[np.int64]:
    shelf = shelf_of(subject_id)
    # A small site's lists follow each vote, and a large one's each half a percent of growth.
    growth = int(200 * math.log1p(shelf.vote_counts.sum()))
    key = f"ranking:{subject_id}:{best}:{shelf.revision}:{growth}"
    ranked = cache.get_or_set(key, lambda: _rank(shelf, best), CACHE_SECONDS)
    positions, _ = shelf.locate(ranked or [])
    return shelf.ids[positions[shelf.suiting(preferences)[positions]]]


def _rank(shelf: Shelf, best: bool) -> list[int]:
    [voted] = shelf.vote_counts.nonzero()
    merit = (shelf.scores[voted] - NEUTRAL_SCORE) * (1 if best else -1)
    order = np.lexsort((-merit, shelf.vote_counts[voted] < ESTABLISHED_VOTES))
    ranked: list[int] = shelf.ids[voted[order[:LONGEST_LIST]]].tolist()
    return ranked
