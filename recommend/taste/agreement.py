"""Whether two people's votes on a few items agree by more than chance would make them."""

from collections.abc import Sequence
from enum import StrEnum

import numpy as np

SHUFFLES = 2000
# How often two unrelated people may be called alike, and how often opposite.
RISK = 0.05
# Beyond this mean gap, people who rank items alike still feel differently about them.
WIDEST_GAP = 2


class Agreement(StrEnum):
    ALIKE = "alike"
    SAME_ORDER = "same_order"
    OPPOSITE = "opposite"
    UNCLEAR = "unclear"


def agreement_of(first: Sequence[int], second: Sequence[int]) -> Agreement:
    """A permutation test of the correlation between their votes, one side at a time.

    Votes that are all equal, or very few, are never evidence.

    >>> agreement_of([1, 3, 5, 8, 10, 9], [2, 3, 4, 7, 10, 10]).value
    'alike'
    >>> agreement_of([7, 7, 7, 7, 7, 7], [7, 7, 7, 7, 7, 7]).value
    'unclear'
    """
    ours, theirs = np.array(first, int), np.array(second, int)
    shuffled = np.random.default_rng(0).permuted(np.tile(theirs, (SHUFFLES, 1)), axis=1)
    by_chance, found = shuffled @ ours, theirs @ ours
    if (by_chance >= found).mean() < RISK:
        is_near = np.abs(ours - theirs).mean() <= WIDEST_GAP
        return Agreement.ALIKE if is_near else Agreement.SAME_ORDER
    return Agreement.OPPOSITE if (by_chance <= found).mean() < RISK else Agreement.UNCLEAR
