"""What every classifier does, and the bookkeeping that lets it change one document at a time."""

from abc import ABC, abstractmethod
from typing import Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from recommend.classify.bags import Bags, Floats, Integers, Reader
from recommend.classify.vocabulary import UNKNOWN, Vocabulary

Number = TypeVar("Number", bound=np.number)

MOST_WEIGHTS = 12_000_000  # Terms times classes: 48 MB. Past it, the rarest terms are dropped.
CONVINCED = 0.8  # A correction is repeated until its class is this probable.
GONE = -1


class Classifier(ABC):
    """Sorts bags of terms into classes, which are labelled by any integers.

    It remembers what each training document added, so one can be relabelled or taken out later.
    """

    reader: Reader

    def __init__(self) -> None:
        self.vocabulary = Vocabulary()
        self.classes: Integers = np.zeros(0, np.int64)
        # One row per training document: its id, and its place in `classes` or GONE.
        self.ids: Integers = np.zeros(0, np.int64)
        self.truths: NDArray[np.int32] = np.zeros(0, np.int32)

    def fit(self, bags: Bags, labels: ArrayLike, ids: ArrayLike | None = None) -> Self:
        """Learn from the start. Documents are numbered from 0 unless `ids` names them."""
        self.classes, truths = np.unique(np.asarray(labels, np.int64), return_inverse=True)
        if len(self.classes) < 2:
            raise ValueError("A classifier needs documents of at least two classes.")
        self.truths = truths.astype(np.int32)
        self.ids = np.arange(len(bags)) if ids is None else np.array(ids, np.int64)
        if not len(bags) == len(self.truths) == len(self.ids):
            raise ValueError("Each document needs one label and one id.")
        self._fit(bags)
        return self

    def predict(self, bags: Bags) -> Integers:
        return np.asarray(self.classes[self.scores(bags).argmax(axis=1)])

    def probabilities(self, bags: Bags) -> Floats:
        """A row per document and a column per class."""
        return softmax(self.scores(bags))

    def learn(self, document: int, bag: Bags, label: int) -> None:
        """Add one document, or relabel it. The class and the words may be new."""
        self.forget(document, bag)
        if label not in self.classes:
            self.classes = np.append(self.classes, label)
            self._add_class()
        self.vocabulary.add(bag.keys)
        self.ids = np.append(self.ids, document)
        self.truths = np.append(self.truths, np.int32(self._place(label)))
        self._learn(len(self.ids) - 1, bag)

    def forget(self, document: int, bag: Bags) -> None:
        """Take back what a document taught, if anything."""
        for row in self._rows(document):
            self._forget(row, bag)
            self.truths[row] = GONE

    def label_of(self, document: int) -> int | None:
        rows = self._rows(document)
        return int(self.classes[self.truths[rows[0]]]) if rows else None

    def evidence(self, bag: Bags, label: int) -> dict[int, float]:
        """How far each known term of one document pulls it to the class, past the average class."""
        vector = self._vectors(bag)
        weights = self._term_weights(vector.indices)
        pulls = vector.data * (weights[:, self._place(label)] - weights.mean(axis=1))
        known = bag.keys[self.vocabulary.find(bag.keys) != UNKNOWN]
        return dict(zip(known.tolist(), pulls.tolist(), strict=True))

    def _place(self, label: int) -> int:
        return int(np.flatnonzero(self.classes == label)[0])

    def _rows(self, document: int) -> list[int]:
        rows = np.flatnonzero(self.ids == document)
        return [int(row) for row in rows if self.truths[row] != GONE]

    @abstractmethod
    def scores(self, bags: Bags) -> Floats:
        """Log-probabilities, up to a constant per document."""

    @abstractmethod
    def _vectors(self, bags: Bags) -> csr_array: ...

    @abstractmethod
    def _term_weights(self, columns: NDArray[np.int32]) -> Floats: ...

    @abstractmethod
    def _fit(self, bags: Bags) -> None: ...

    @abstractmethod
    def _add_class(self) -> None: ...

    @abstractmethod
    def _learn(self, row: int, bag: Bags) -> None: ...

    @abstractmethod
    def _forget(self, row: int, bag: Bags) -> None: ...


def softmax(scores: Floats) -> Floats:
    odds: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds


def with_room(table: NDArray[Number], rows: int, fill: float = 0) -> NDArray[Number]:
    """The table with at least so many rows. It grows in leaps, so that copies are rare."""
    if len(table) >= rows:
        return table
    grown = np.full((spacious(rows), *table.shape[1:]), fill, table.dtype)
    grown[: len(table)] = table
    return grown


def spacious(rows: int) -> int:
    return rows + rows // 32 + 16


def with_class(table: NDArray[Number], fill: float = 0) -> NDArray[Number]:
    """The table with one more entry along its last axis."""
    return np.concatenate([table, np.full((*table.shape[:-1], 1), fill, table.dtype)], axis=-1)
