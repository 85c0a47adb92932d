"""The one interface of everything that predicts votes."""

from abc import ABC, abstractmethod
from dataclasses import replace
from io import BytesIO
from typing import ClassVar, Self

import numpy as np

from recommend.taste.records import History, Integers, Items, Prediction, Votes

LARGEST_ID = 100_000_000


class Predictor(ABC):
    """Learns about items from a community, then predicts the votes of any one visitor.

    A predictor is made without arguments, and keeps all that it learns in attributes that are
    NumPy arrays or numbers. That lets it be saved, and sent between processes, without pickle.
    Attributes whose names begin with an underscore are not saved.
    """

    name: ClassVar[str]

    @abstractmethod
    def fit(self, items: Items, votes: Votes) -> None:
        """Learn from scratch. A visitor has at most one vote per item. Either may be empty."""

    @abstractmethod
    def predict(self, history: History, items: Items) -> Prediction:
        """The votes of the visitor with this history. Any item may be newer than `fit`."""

    def to_bytes(self) -> bytes:
        arrays = {key: np.asarray(value) for key, value in vars(self).items() if key[0] != "_"}
        for key, array in arrays.items():
            if array.dtype.hasobject:
                raise TypeError(f"{self.name} cannot be saved: .{key} is not an array or a number.")
        file = BytesIO()
        np.savez(file, allow_pickle=False, **arrays)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, saved: bytes) -> Self:
        predictor = cls()
        with np.load(BytesIO(saved), allow_pickle=False) as arrays:
            for key, array in arrays.items():
                setattr(predictor, key, array if array.ndim else array.item())
        return predictor


def row_table(ids: Integers) -> Integers:
    """A table from id to row for `rows_of`. Ids are database keys, so it stays small."""
    if ids.max(initial=0) > LARGEST_ID:
        raise ValueError(f"Items to train on need ids up to {LARGEST_ID:,}: number them afresh.")
    table = np.full(ids.max(initial=0) + 2, len(ids), np.int32)
    table[ids] = np.arange(len(ids))
    return table


def rows_of(table: Integers, ids: Integers) -> Integers:
    """Each id's row. Unknown ids share one more row, after the last."""
    return table.take(ids, mode="clip")


def by_row(table: Integers, votes: Votes) -> Votes:
    """The votes that have weight and are on a known item, with its row in place of its id."""
    rows = rows_of(table, votes.items)
    return replace(votes, items=rows).where((votes.weights > 0) & (rows < table[-1]))
