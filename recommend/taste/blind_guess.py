"""Guessing an item's average vote without seeing any vote on it."""

import numpy as np
from scipy.sparse.linalg import lsqr

from recommend.taste.factorisation import MIDDLE
from recommend.taste.records import Floats, Items
from recommend.taste.traits import Traits, find_meaning_axes

# An average of this many votes is trusted half as much as one of very many.
HALF_TRUSTED = 4
PENALTY = 2.0


def guess_averages(voted: Items, asked: Items) -> Floats:
    """A ridge regression from the traits of `voted` to their averages, applied to `asked`.

    It minimises Σ trust · (average - mean - traits · effects)² + PENALTY · |effects|².
    The tallies of `asked` are never read.

    >>> voted = Items.of([1, 2, 3, 4], subjects=[1, 1, 2, 2], weights=[1] * 4, totals=[9, 9, 2, 2])
    >>> liked, disliked = guess_averages(voted, Items.of([5, 6], subjects=[1, 2]))
    >>> bool(liked > disliked)
    True
    """
    averages = voted.totals / voted.weights
    trust = voted.weights / (voted.weights + HALF_TRUSTED)
    mean = (MIDDLE + trust @ averages) / (1 + trust.sum())
    if len(voted) < 2:
        return np.full(len(asked), mean)
    axes = find_meaning_axes(voted.vectors)
    traits = Traits(voted, axes)
    vocabulary, scale = traits.shared(), np.sqrt(trust)
    rows = traits.for_priors(vocabulary).multiply(scale[:, None])
    effects = lsqr(rows, scale * (averages - mean), damp=PENALTY**0.5)[0]
    return np.asarray(np.clip(mean + Traits(asked, axes).for_priors(vocabulary) @ effects, 1, 10))
