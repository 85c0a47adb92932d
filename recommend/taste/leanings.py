"""Which topics or words a visitor clearly loves or hates."""

from collections import Counter
from collections.abc import Collection, Sequence
from statistics import NormalDist
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from recommend.taste.records import Mask

LOVED, HATED = 7, 4
# About how often someone who votes at random may be told that they love something.
FALSE_CLAIMS = 0.1

Key = TypeVar("Key", int, str)


class Leaning(NamedTuple, Generic[Key]):
    key: Key
    average: float
    votes: int


def leanings(
    votes: Sequence[tuple[Collection[Key], int]],
) -> tuple[list[Leaning[Key]], list[Leaning[Key]]]:
    """From each voted item's keys and its vote: the loved and the hated keys, clearest first.

    A key needs an average of LOVED or more (HATED or less), further from the visitor's other
    votes than shuffling the votes would put any of the keys. With k of the n votes:

        z = (its average - average of all) / (deviation · √((n - k) / (k (n - 1))))

    >>> loved, hated = leanings([(["cats"], 10), (["lawyers"], 2), (["cows"], 6)] * 3)
    >>> loved, [each.key for each in hated]
    ([Leaning(key='cats', average=10.0, votes=3)], ['lawyers'])
    """
    counts = Counter(key for keys, _ in votes for key in keys)
    totals = {key: 0 for key, count in counts.items() if 1 < count < len(votes)}
    values = np.array([value for _, value in votes])
    if not totals or not values.std():
        return [], []
    for keys, value in votes:
        for key in totals.keys() & keys:
            totals[key] += value
    tested = sorted(totals)
    sizes = np.array([counts[key] for key in tested])
    averages = np.array([totals[key] for key in tested]) / sizes
    errors = values.std() * np.sqrt((len(values) - sizes) / (sizes * (len(values) - 1)))
    scores = (averages - values.mean()) / errors
    limit = NormalDist().inv_cdf(1 - FALSE_CLAIMS / len(tested))
    order = np.argsort(-np.abs(scores), kind="stable")

    def found(mask: Mask) -> list[Leaning[Key]]:
        return [Leaning(tested[n], float(averages[n]), int(sizes[n])) for n in order[mask[order]]]

    loved, hated = (scores > limit) & (averages >= LOVED), (scores < -limit) & (averages <= HATED)
    return found(loved), found(hated)
