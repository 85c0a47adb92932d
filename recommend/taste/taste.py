"""One visitor's taste: a Gaussian process over their own votes.

    surprise = vote - MIDDLE - appeal = factors · mean + details · weights + noise

An item's factors are few and dense, and every vote teaches `mean`. Its details (words, uploader
and so on) are many and sparse, so `weights` is solved for through the latest votes:

    K = F S Fᵀ + D Dᵀ + diag(noise)        α = K⁻¹ (surprises - F m)
    mean = m + S Fᵀ α                      weights = Dᵀ α

where Normal(m, S) is the belief that the older votes left, and F and D have a row per vote.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.linalg import lapack

from recommend.taste.profiles import Belief
from recommend.taste.records import Floats, Integers
from recommend.taste.sparse_rows import SparseRows

# Details are learned from this many votes at least. Older ones are set aside a step at a time.
FEWEST_RECENT, STEP = 48, 16


def older_votes(count: int) -> int:
    """How many of a visitor's first votes teach only their taste for the factors."""
    return max(count - FEWEST_RECENT, 0) // STEP * STEP


@dataclass(frozen=True)
class Taste:
    older: Belief
    # Of the latest votes.
    factors: Floats
    details: SparseRows
    residuals: Floats
    kernel: Floats

    @classmethod
    def of(
        cls, older: Belief, factors: Floats, details: SparseRows, surprises: Floats, noise: Floats
    ) -> Self:
        kernel = np.diag(noise.astype(float)) + factors @ older.covariance @ factors.T
        if len(details.values):
            kernel += details.products(details)
        return cls(older, factors, details, surprises - factors @ older.mean, kernel)

    def plus(
        self, factors: Floats, columns: Integers, values: Floats, surprise: float, noise: float
    ) -> Self:
        """With one more vote, on an item whose details have these `columns` and `values`."""
        every_factor = np.concatenate((self.factors, factors[None]))
        details, dense = self.details.plus(columns, values), np.zeros(self.details.width, "f")
        dense[columns] = values
        kernel = np.empty((len(every_factor), len(every_factor)))
        kernel[:-1, :-1] = self.kernel
        shared = every_factor @ (self.older.covariance @ factors) + details.times(dense)
        shared[-1] += noise
        kernel[-1] = kernel[:, -1] = shared
        residuals = np.concatenate((self.residuals, [surprise - factors @ self.older.mean]))
        return type(self)(self.older, every_factor, details, residuals, kernel)

    @property
    def votes(self) -> int:
        return self.older.votes + len(self.residuals)

    def solve(self, right: Floats) -> Floats:
        """K⁻¹ right."""
        return np.asarray(lapack.dposv(self.kernel, right)[1]) if right.size else right

    @cached_property
    def pulls(self) -> Floats:
        """α: how hard each of the latest votes pulls the items that are like its own."""
        return self.solve(self.residuals).astype(np.float32)

    @cached_property
    def mean(self) -> Floats:
        return np.asarray(self.older.mean + self.older.covariance @ (self.pulls @ self.factors))

    @property
    def covariance(self) -> Floats:
        reach = self.factors @ self.older.covariance
        return np.asarray(self.older.covariance - reach.T @ self.solve(reach), np.float32)

    @property
    def weights(self) -> Floats:
        return self.details.weighted_sum(self.pulls)

    def misses(self) -> Floats:
        """How far off each of the latest votes was, as estimated from the votes before it."""
        root = np.linalg.cholesky(self.kernel)
        return np.asarray(np.diag(root) * np.linalg.solve(root, self.residuals))
