"""What the taste model knows of items, and what it believes of a visitor's liking for them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from recommend.taste.factorisation import MIDDLE
from recommend.taste.records import Floats, Integers


@dataclass(frozen=True)
class Profiles:
    """Items as the model sees them. The arrays may have any leading axes."""

    appeal: Floats  # The average visitor's vote, less MIDDLE.
    factors: Floats
    doubt: Floats  # The variance of the appeal.
    histograms: Floats

    def at(self, rows: Integers) -> Self:
        return type(self)(*(column.take(rows, axis=0) for column in vars(self).values()))

    def scatter(self, noise: float) -> Floats:
        """The variance of a vote about the appeal, when the voter is unknown."""
        return np.asarray(noise + np.einsum("...k,...k->...", self.factors, self.factors))

    def hearing(self, weights: Floats, totals: Floats, scatter: Floats) -> Self:
        """After votes that came later than training, of which only the tally is known."""
        gain = self.doubt / (scatter + weights * self.doubt)
        appeal = self.appeal + gain * (totals - weights * (MIDDLE + self.appeal))
        return type(self)(appeal, self.factors, gain * scatter, self.histograms)


@dataclass(frozen=True)
class Belief:
    """A Gaussian belief about how much one visitor, or each of a stack, likes each factor.

    With s the surprise of each vote (vote - MIDDLE - appeal) and p its precision:

        precision = I + Σ p factors factorsᵀ      pull = Σ p s factors      mean = precision⁻¹ pull
    """

    precision: Floats
    pull: Floats
    votes: int = 0

    @classmethod
    def blank(cls, size: int) -> Self:
        return cls(np.eye(size, dtype=np.float32), np.zeros(size, np.float32))

    def learn(self, factors: Floats, surprises: Floats, precisions: Floats) -> Self:
        weighted = (factors * precisions[..., None]).swapaxes(-1, -2)
        return type(self)(
            self.precision + weighted @ factors,
            self.pull + (weighted @ surprises[..., None])[..., 0],
            self.votes + surprises.shape[-1],
        )

    @cached_property
    def covariance(self) -> Floats:
        return np.linalg.inv(self.precision)

    @cached_property
    def mean(self) -> Floats:
        return np.asarray((self.covariance @ self.pull[..., None])[..., 0])
