"""The terms that one classifier knows, and the column that each has in its tables."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from recommend.classify.bags import Bags, Floats, Integers, Keys, run_starts

Columns = NDArray[np.int32]
UNKNOWN = -1


class Vocabulary:
    def __init__(self) -> None:
        self.keys: Keys = np.zeros(0, np.uint32)  # Sorted.
        self.columns: Columns = np.zeros(0, np.int32)

    def __len__(self) -> int:
        return len(self.keys)

    def fit(self, bags: Bags, rarest: int, most: int) -> tuple[Columns, Integers]:
        """Keep the terms that `rarest` documents hold; of those, the `most` commonest.

        Returns the column of every term of the bags, and the number of documents per column.
        """
        packed = bags.keys.astype(np.uint64) << 32 | np.arange(len(bags.keys), dtype=np.uint64)
        packed.sort()
        keys, places = (packed >> 32).astype(np.uint32), packed.astype(np.uint32)
        runs = run_starts(keys)
        frequencies = np.diff(runs, append=len(keys))
        kept = np.flatnonzero(frequencies >= rarest)
        if len(kept) > most:
            kept = np.sort(kept[np.argsort(-frequencies[kept], kind="stable")[:most]])
        self.keys = keys[runs[kept]]
        self.columns = np.arange(len(kept), dtype=np.int32)
        column_of_run = np.full(len(runs), UNKNOWN, np.int32)
        column_of_run[kept] = self.columns
        columns = np.empty(len(keys), np.int32)
        columns[places] = np.repeat(column_of_run, frequencies)
        return columns, frequencies[kept]

    def find(self, keys: Keys) -> Columns:
        if not len(self):
            return np.full(len(keys), UNKNOWN, np.int32)
        places = np.minimum(np.searchsorted(self.keys, keys), len(self) - 1)
        return np.where(self.keys[places] == keys, self.columns[places], np.int32(UNKNOWN))

    def add(self, keys: Keys) -> None:
        """Give the next columns to the keys that have none."""
        new = np.sort(keys[self.find(keys) == UNKNOWN])
        if len(new):
            places = np.searchsorted(self.keys, new)
            self.columns = np.insert(self.columns, places, len(self) + np.arange(len(new)))
            self.keys = np.insert(self.keys, places, new)


def term_matrix(bags: Bags, values: Floats, columns: Columns, width: int) -> csr_array:
    """A row per document with the values of its known terms."""
    starts = bags.starts
    unknown = np.flatnonzero(columns == UNKNOWN)
    if len(unknown):
        starts = starts - np.searchsorted(unknown, starts)
        values, columns = np.delete(values, unknown), np.delete(columns, unknown)
    return csr_array((values, columns, starts.astype(np.int32)), shape=(len(bags), width))
