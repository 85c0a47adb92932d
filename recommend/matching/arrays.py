"""Array types, and the few operations that the indexes are built from."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]


def spans(starts: Integers, lengths: Integers) -> Integers:
    """Join the ranges start..start + length into one array.

    >>> spans(np.array([10, 20]), np.array([2, 3])).tolist()
    [10, 11, 20, 21, 22]
    """
    shifts = np.repeat(starts - (lengths.cumsum() - lengths), lengths)
    joined: Integers = shifts + np.arange(len(shifts))
    return joined


def best_first(scores: Floats, limit: int) -> Integers:
    """Return the positions of the highest positive scores. Of equals, the earlier comes first."""
    found = np.flatnonzero(scores > 0)
    positive = scores[found]
    if len(found) > limit:
        kept = positive >= np.partition(positive, -limit)[-limit]
        found, positive = found[kept], positive[kept]
    return found[np.argsort(-positive, kind="stable")[:limit]]
