"""How much a vote counts in rankings and in the shared taste model, in thousandths.

    weight = credibility * (standing + (1 - standing) * share)

Cookies are free, so newcomers from one network share about a vote and a half per item. Standing
frees a visitor from that, and takes varied votes on several days.
"""

import numpy as np
from numpy.typing import NDArray

from members.models import FULL_WEIGHT
from runtime.limits import DAY

# Later newcomers get no share, which bounds the work of one vote.
LARGEST_CROWD = 200
FEWEST_VOTES_TO_JUDGE = 10
MACHINE_SECONDS = 0.5
ALL_THE_SAME = 0.9
LITTLE = 50
VOTES_IN_AN_ACTIVE_DAY = 5
DAYS_TO_FULL_STANDING = 2


def shares_of(crowd: int) -> list[int]:
    """n newcomers from one network weigh 1.6 - 0.6 / n votes between them, in equal shares."""
    sharing = min(crowd, LARGEST_CROWD)
    share = (1600 * sharing - 600) // sharing**2 if sharing else 0
    return [share] * sharing + [0] * (crowd - sharing)


def weight_of(share: int, standing: int, credibility: int) -> int:
    earned = standing + (FULL_WEIGHT - standing) * share // FULL_WEIGHT
    return credibility * earned // FULL_WEIGHT


def credibility_of(values: NDArray[np.integer], times: NDArray[np.float64]) -> int:
    """Little for someone who nearly always gives one vote, or mostly votes at machine speed."""
    if len(values) < FEWEST_VOTES_TO_JUDGE:
        return FULL_WEIGHT
    monotonous = np.bincount(values).max() >= ALL_THE_SAME * len(values)
    hasty = np.median(np.diff(np.sort(times))) < MACHINE_SECONDS
    return LITTLE if monotonous or hasty else FULL_WEIGHT


def standing_of(values: NDArray[np.integer], times: NDArray[np.float64]) -> int:
    """A half for each active day after the first, for a visitor who uses three votes or more.

    Days are counted from the visitor's first vote, so voting across midnight earns nothing, and
    they begin four hours early, so tomorrow's lesson counts even if it starts a little sooner.
    """
    if len(np.unique(values)) < 3:
        return 0
    days = (times - times.min() + DAY / 6) // DAY
    active_days = int((np.unique(days, return_counts=True)[1] >= VOTES_IN_AN_ACTIVE_DAY).sum())
    return (
        FULL_WEIGHT * min(max(active_days - 1, 0), DAYS_TO_FULL_STANDING) // DAYS_TO_FULL_STANDING
    )
