"""Choosing items for several people at once."""

from collections.abc import Sequence

import numpy as np

from recommend.taste.records import SCALE, Floats, Prediction

# How much the least pleased person counts, beside the group's mean.
FAIRNESS = 0.5


def group_scores(predictions: Sequence[Prediction]) -> Floats:
    """From each person's prediction for the same items, how well each item suits them all.

    It blends the expected mean vote with the expected lowest, Σ_v Π_person P(vote ≥ v).

    >>> ann, bob = Prediction.around([10, 7]), Prediction.around([4, 7])
    >>> int(group_scores([ann, bob]).argmax())
    1
    """
    chances = np.array([each.distribution for each in predictions]).reshape(
        len(predictions), -1, len(SCALE)
    )
    lowest = chances[..., ::-1].cumsum(axis=2).prod(axis=0).sum(axis=1)
    mean = np.mean([each.expected for each in predictions], axis=0)
    return np.asarray(mean + FAIRNESS * (lowest - mean))
