"""What predictors are given and what they answer: plain columns of numbers."""

from collections.abc import Sequence, Sized
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]

SCALE = np.arange(1, 11, dtype=np.float32)
NOBODY = 0


def _on_the_scale(values: ArrayLike) -> Integers:
    votes = np.asarray(values)
    if not np.isin(votes, SCALE).all():
        raise ValueError("Votes are whole numbers from 1 to 10.")
    return votes.astype(np.int8)


def _ids(ids: ArrayLike) -> Integers:
    numbers = np.asarray(ids, dtype=np.int64)
    if (numbers < 0).any():
        raise ValueError("Ids cannot be negative.")
    return numbers


def _same_length(*columns: Sized) -> None:
    if len({len(column) for column in columns}) > 1:
        raise ValueError(f"The columns differ in length: {[len(each) for each in columns]}.")


@dataclass(frozen=True)
class Votes:
    """A community's votes, oldest first. A weight from 0 to 1 says how far each is trusted."""

    visitors: Integers
    items: Integers
    values: Integers
    weights: Floats

    @classmethod
    def of(
        cls,
        visitors: ArrayLike,
        items: ArrayLike,
        values: ArrayLike,
        weights: ArrayLike | None = None,
    ) -> Self:
        votes = _on_the_scale(values)
        trust = np.asarray(np.ones(len(votes)) if weights is None else weights, np.float32)
        if not ((trust >= 0) & (trust <= 1)).all():
            raise ValueError("Weights run from 0 to 1.")
        columns = _ids(visitors), _ids(items), votes, trust
        _same_length(*columns)
        return cls(*columns)

    def __len__(self) -> int:
        return len(self.values)

    def where(self, chosen: NDArray[Any] | slice) -> Self:
        return type(self)(
            self.visitors[chosen], self.items[chosen], self.values[chosen], self.weights[chosen]
        )

    def histograms(self, size: int) -> Floats:
        """The weight of each vote from 1 to 10, for items 0 to size - 1."""
        cells = np.bincount(self.items * 10 + self.values - 1, self.weights, size * 10)
        return cells.reshape(size, 10).astype(np.float32)


@dataclass(frozen=True)
class Items:
    """Items to learn about or to predict.

    `weights` and `totals` are each item's tally as of now: the sum of its votes' weights, and of
    weight times vote. Through them a predictor hears of votes that came after its training.

    `topics` holds the ids of each item's topics and of their ancestors. `vectors` has a row per
    item from a sentence encoder: zeros for an item that has none, and no columns if none has.
    """

    ids: Integers
    texts: Sequence[str]
    uploaders: Integers
    subjects: Integers
    weights: Floats
    totals: Floats
    kinds: Sequence[str]
    sources: Sequence[str]
    topics: Sequence[Sequence[int]]
    vectors: Floats

    @classmethod
    def of(
        cls,
        ids: ArrayLike,
        texts: Sequence[str] | None = None,
        *,
        uploaders: ArrayLike | None = None,
        subjects: ArrayLike | None = None,
        weights: ArrayLike | None = None,
        totals: ArrayLike | None = None,
        kinds: Sequence[str] | None = None,
        sources: Sequence[str] | None = None,
        topics: Sequence[Sequence[int]] | None = None,
        vectors: ArrayLike | None = None,
    ) -> Self:
        numbers = _ids(ids)
        count = len(numbers)
        columns = (
            numbers,
            [""] * count if texts is None else texts,
            np.full(count, NOBODY) if uploaders is None else _ids(uploaders),
            np.full(count, NOBODY) if subjects is None else _ids(subjects),
            np.zeros(count) if weights is None else np.asarray(weights, float),
            np.zeros(count) if totals is None else np.asarray(totals, float),
            [""] * count if kinds is None else kinds,
            [""] * count if sources is None else sources,
            [()] * count if topics is None else topics,
            np.zeros((count, 0)) if vectors is None else np.asarray(vectors, np.float32),
        )
        _same_length(*columns)
        return cls(*columns)

    def __len__(self) -> int:
        return len(self.ids)

    def at(self, positions: Integers) -> Self:
        return type(self)(
            self.ids[positions],
            [self.texts[position] for position in positions],
            self.uploaders[positions],
            self.subjects[positions],
            self.weights[positions],
            self.totals[positions],
            [self.kinds[position] for position in positions],
            [self.sources[position] for position in positions],
            [self.topics[position] for position in positions],
            self.vectors[positions],
        )


def later_votes(
    weights: Floats, totals: Floats, earlier_weights: Floats, earlier_totals: Floats
) -> tuple[Floats, Floats]:
    """The weight and the total that tallies have gained. One that shrank has gained nothing."""
    gained = np.maximum(weights - earlier_weights, 0, dtype=np.float32)
    return gained, np.clip(totals - earlier_totals, gained, 10 * gained, dtype=np.float32)


def spread_out(weights: Floats, totals: Floats) -> Floats:
    """Plausible histograms for tallies."""
    return weights[:, None] * Prediction.around(totals / (weights + 1e-9)).distribution


@dataclass(frozen=True)
class History:
    """One visitor's votes, oldest first. Their own taste learns from every one in full."""

    items: Integers = field(default_factory=lambda: np.zeros(0, np.int64))
    values: Integers = field(default_factory=lambda: np.zeros(0, np.int8))

    @classmethod
    def of(cls, votes: dict[int, int]) -> Self:
        return cls(_ids(list(votes)), _on_the_scale(list(votes.values())))

    def __len__(self) -> int:
        return len(self.items)

    def plus(self, item: int, value: int) -> Self:
        rest = self.without(item)
        return type(self)(np.append(rest.items, item), np.append(rest.values, value))

    def without(self, item: int) -> Self:
        kept = self.items != item
        return type(self)(self.items[kept], self.values[kept])


@dataclass(frozen=True)
class Prediction:
    """For each item, the chance of each vote from 1 to 10, and the vote to expect."""

    distribution: Floats
    expected: Floats

    @classmethod
    def from_chances(cls, chances: Floats) -> Self:
        """From rows of ten numbers in proportion to each vote's chance."""
        distribution = chances / chances.sum(axis=1, keepdims=True)
        return cls(distribution, distribution @ SCALE)

    @classmethod
    def around(cls, expected: ArrayLike, spread: float = 2.0) -> Self:
        """From one number per item, for methods that have no distribution of their own."""
        centres = np.clip(np.asarray(expected, np.float64), 1, 10)
        bell = np.exp(-0.5 * ((SCALE - centres[:, None]) / spread) ** 2)
        return cls(bell / bell.sum(axis=1, keepdims=True), centres)

    @property
    def guess(self) -> Integers:
        """The likeliest vote."""
        return np.asarray(self.distribution.argmax(axis=1) + 1)
