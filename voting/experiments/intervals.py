"""Confidence intervals from one number per visitor, since one visitor's votes are alike."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

RISK = 0.05
# In a smaller arm, a variance is too rough a guess to declare a difference on.
FEWEST_VISITORS = 30
# Makes the interval of a difference tightest at about 500 visitors.
TUNING = 0.02

Sample = NDArray[np.float64]


class Interval(NamedTuple):
    mean: float
    low: float
    high: float


def mean_of(sample: Sample) -> Interval | None:
    """Student's interval: mean ± t · s / √n."""
    if len(sample) < 2:
        return None
    reach = stdtrit(len(sample) - 1, 1 - RISK / 2) * math.sqrt(_squared_error(sample))
    return _around(sample.mean(), reach)


def difference_of(sample: Sample, control: Sample, comparisons: int) -> Interval | None:
    """An interval that holds however often the admin looks, for all `comparisons` at once.

    It is an asymptotic confidence sequence (Waudby-Smith and others, 2024), over n visitors:

        difference ± standard error · √((1 + 1/m) (ln(1 + m) + 2 ln(comparisons / RISK)))
        m = TUNING · n
    """
    if min(len(sample), len(control)) < FEWEST_VISITORS:
        return None
    m = TUNING * (len(sample) + len(control))
    stretch = (1 + 1 / m) * (math.log1p(m) + 2 * math.log(comparisons / RISK))
    reach = math.sqrt(stretch * (_squared_error(sample) + _squared_error(control)))
    return _around(sample.mean() - control.mean(), reach)


def _squared_error(sample: Sample) -> float:
    return float(sample.var(ddof=1)) / len(sample)


def _around(mean: float, reach: float) -> Interval:
    return Interval(float(mean), float(mean - reach), float(mean + reach))
