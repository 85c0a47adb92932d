"""Documents' vectors from a sentence encoder, at a byte a dimension.

Cosines are taken about the collection's mean, since all jokes have much in common.
"""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from recommend.matching.arrays import Floats, Integers

Vectors = NDArray[np.int8]

# A document's crowd is its nearest neighbours, less the first few, which may be its retellings.
_CROWD, _LEAST_CROWD = slice(5, 15), 0.35
_TRANSLATION_LEAD = 0.3
# The mean of a few documents says more about them than about what they have in common.
_CENTRE_EVIDENCE = 20
_ROWS_AT_ONCE = 1000


def unit(vectors: Floats | Vectors) -> Floats:
    scaled = vectors.astype(np.float32)
    scaled /= np.linalg.norm(scaled, axis=-1, keepdims=True) + 1e-9
    return scaled


def quantize(vectors: Floats) -> Vectors:
    """Keep each row's direction.

    >>> quantize(np.array([[0.2, -0.4]])).tolist()
    [[64, -127]]
    """
    largest = np.abs(vectors).max(axis=1, keepdims=True)
    return np.asarray(np.rint(vectors / largest.clip(min=1e-9) * 127), np.int8)


@dataclass(frozen=True)
class Meanings:
    """It never changes: `updated` returns a new one."""

    ids: Integers = field(default_factory=lambda: np.empty(0, np.int64))  # Sorted.
    vectors: Vectors = field(default_factory=lambda: np.empty((0, 0), np.int8))

    def __len__(self) -> int:
        return len(self.ids)

    def __contains__(self, document_id: int) -> bool:
        return bool(self._rows([document_id])[0] >= 0)

    def updated(self, ids: ArrayLike, vectors: Vectors) -> "Meanings":
        """Add or replace these documents."""
        if not len(vectors):
            return self
        kept, first = np.unique(np.append(ids, self.ids), return_index=True)
        return Meanings(kept, (np.vstack([vectors, self.vectors]) if self else vectors)[first])

    def without(self, ids: ArrayLike) -> "Meanings":
        kept = ~np.isin(self.ids, ids)
        return self if kept.all() else Meanings(self.ids[kept], self.vectors[kept])

    def stored(self, ids: ArrayLike) -> Vectors:
        """The documents' vectors as they came, and zeros for those that have none."""
        rows = self._rows(ids)
        found = np.zeros((len(rows), self.vectors.shape[1]), np.int8)
        found[rows >= 0] = self.vectors[rows[rows >= 0]]
        return found

    def directions(self, vectors: Vectors) -> Floats:
        """Unit vectors from the collection's mean. Zeros stay zeros."""
        return unit((unit(vectors) - self._centre) * vectors.any(axis=1, keepdims=True))

    def cosines(self, document_id: int, others: ArrayLike) -> Floats:
        """Of one document with the others: 0 where either has no vector."""
        return self.cosines_with(self.directions(self.stored([document_id]))[0], others)

    def cosines_with(self, direction: Floats, others: ArrayLike) -> Floats:
        """Of a direction with the documents."""
        rows = self._rows(others)
        if not direction.any():
            return np.zeros(len(rows))
        lengths, distances = self._sizes
        products = np.concatenate([part.astype(np.float32) @ direction for part in self._parts])
        return np.where(
            rows >= 0, ((products / lengths - self._centre @ direction) / distances)[rows], 0
        )

    def leads(self, document_id: int, others: ArrayLike) -> Floats:
        """How much nearer each of the others is than the document's crowd.

        Light-bulb jokes are all near each other. Only a retelling stands out from the rest.
        """
        cosines = self.cosines(document_id, others)
        nearest = np.sort(cosines[cosines > 0])[::-1][_CROWD]
        return cosines - max(_LEAST_CROWD, float(nearest.mean()) if len(nearest) else 0)

    def translations(self, document_id: int, foreign: Integers) -> Integers:
        """Of documents in another language, those that tell the same joke."""
        return foreign[self.leads(document_id, foreign) >= _TRANSLATION_LEAD]

    def _rows(self, ids: ArrayLike) -> Integers:
        """-1 for a document without a vector."""
        wanted = np.asarray(ids, np.int64)
        if not self:
            return np.full(len(wanted), -1)
        rows = self.ids.searchsorted(wanted).clip(max=len(self) - 1)
        return np.where(self.ids[rows] == wanted, rows, -1)

    @property
    def _parts(self) -> list[Vectors]:
        """All the vectors as floats at once would take four times their memory."""
        return np.array_split(self.vectors, 1 + len(self) // _ROWS_AT_ONCE)

    @cached_property
    def _centre(self) -> Floats:
        total = np.sum([unit(part).sum(axis=0) for part in self._parts], axis=0)
        return np.asarray(total / (len(self) + _CENTRE_EVIDENCE), np.float32)

    @cached_property
    def _sizes(self) -> tuple[Floats, Floats]:
        """Each vector's length, and the distance of its unit vector from the centre."""
        lengths = [np.linalg.norm(part.astype(np.float32), axis=1) for part in self._parts]
        distances = [np.linalg.norm(unit(part) - self._centre, axis=1) for part in self._parts]
        return np.concatenate(lengths) + 1e-9, np.concatenate(distances) + 1e-9
