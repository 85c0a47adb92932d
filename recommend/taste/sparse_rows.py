"""A few rows of a sparse matrix. On a vote's path, SciPy's checks would cost more than the sums."""

from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from recommend.taste.records import Floats, Integers


class SparseRows(NamedTuple):
    rows: Integers
    columns: Integers
    values: Floats
    height: int
    width: int

    @classmethod
    def of(cls, matrix: sparse.csr_array, chosen: Integers) -> Self:
        starts = matrix.indptr.take(chosen)
        sizes = matrix.indptr.take(chosen + 1) - starts
        rows = np.arange(len(chosen)).repeat(sizes)
        entries = np.arange(len(rows)) + (starts + sizes - sizes.cumsum()).take(rows)
        columns = matrix.indices.take(entries).astype(np.intp)
        return cls(rows, columns, matrix.data.take(entries), len(chosen), matrix.shape[1])

    def plus(self, columns: Integers, values: Floats) -> Self:
        """With one more row."""
        return type(self)(
            np.concatenate((self.rows, [self.height] * len(columns) or self.rows[:0])),
            np.concatenate((self.columns, columns)),
            np.concatenate((self.values, values)),
            self.height + 1,
            self.width,
        )

    def times(self, vector: Floats) -> Floats:
        products = self.values * vector.take(self.columns)
        return np.asarray(np.bincount(self.rows, products, self.height), float)

    def weighted_sum(self, weights: Floats) -> Floats:
        products = self.values * weights.take(self.rows)
        return np.asarray(np.bincount(self.columns, products, self.width), float)

    def products(self, others: "SparseRows") -> Floats:
        """Each of these rows times each of the others."""
        return np.asarray((self._matrix() @ others._matrix().T).toarray())

    def _matrix(self) -> sparse.csr_array:
        starts = self.rows.searchsorted(np.arange(self.height + 1))
        return sparse.csr_array((self.values, self.columns, starts), (self.height, self.width))
