"""What can be known of an item before anyone votes, as sparse matrices with a column per trait."""

from collections.abc import Collection, Sequence
from enum import IntEnum
from itertools import chain
from zlib import crc32

import numpy as np
from scipy import sparse

from recommend.taste.records import NOBODY, Floats, Integers, Items
from recommend.taste.vocabulary import COMMON_HASHES, stem_counts
from recommend.text import fold

MOST_TRAITS = 30_000
THEMES = 11
MEANINGS = 48
_SHUFFLES = np.array([crc32(bytes([seed])) | 1 for seed in range(32)], np.uint32)


class Family(IntEnum):
    """The sorts of trait. A trait's key is its family, then 32 bits of id or hash."""

    TOPIC = 0
    KIND = 1
    SUBJECT = 2
    UPLOADER = 3
    SOURCE = 4
    WORD = 5
    MEANING = 6
    LENGTH = 7


# How strongly each family, in that order, bears on what everybody thinks of an item.
_PRIOR_STRENGTHS = np.array([0.7, 0.7, 1.0, 0.7, 0.5, 1.0, 0.5, 0.3], np.float32)


def family_of(keys: Integers) -> Integers:
    return keys >> 32


class Traits:
    """The traits of some items, as (row, key, amount) triples. Words come first.

    `meaning_axes` is the result of `find_meaning_axes`.
    """

    def __init__(self, items: Items, meaning_axes: Floats) -> None:
        stems = [stem_counts(text) for text in items.texts]
        self.sizes = np.array([len(counts) for counts in stems], np.intp)
        repeats = np.fromiter(chain.from_iterable(map(dict.values, stems)), np.float32)
        rows, keys = _keyed(Family.WORD, stems)
        self.words = keys.astype(np.uint32)
        parts = [(rows, keys, 1 + np.log(repeats))]
        labels: dict[Family, Sequence[Collection[int]]] = {
            Family.TOPIC: items.topics,
            Family.KIND: [_hashed(kind) for kind in items.kinds],
            Family.SUBJECT: [[pk] * (pk != NOBODY) for pk in items.subjects.tolist()],
            Family.UPLOADER: [[pk] * (pk != NOBODY) for pk in items.uploaders.tolist()],
            Family.SOURCE: [_hashed(source) for source in items.sources],
            Family.LENGTH: [[len(text).bit_length()] for text in items.texts],
        }
        for family, values in labels.items():
            rows, keys = _keyed(family, values)
            parts.append((rows, keys, 1 / np.sqrt(np.bincount(rows)[rows])))
        meanings = _meanings(items.vectors, meaning_axes)
        rows, axes = np.nonzero(meanings)
        parts.append((rows, axes + (Family.MEANING << 32), meanings[rows, axes]))
        self.rows, self.keys, self.amounts = map(np.concatenate, zip(*parts, strict=True))

    def shared(self) -> Integers:
        """The sorted keys worth learning about: those that two items or more have."""
        keys, counts = np.unique(self.keys, return_counts=True)
        commonest = np.lexsort((-counts, family_of(keys) == Family.WORD))
        return np.sort(keys[commonest[counts[commonest] > 1][:MOST_TRAITS]])

    def for_priors(self, vocabulary: Integers) -> sparse.csr_array:
        """Scaled for predicting an item's appeal and factors."""
        amounts = self.amounts * _PRIOR_STRENGTHS[family_of(self.keys)]
        amounts[: len(self.words)] = np.repeat(1 / np.sqrt(self.sizes + 3), self.sizes)
        return self._matrix(vocabulary, amounts)

    def rarities(self, vocabulary: Integers) -> Floats:
        """√idf for a word and 1 for other traits, but 0 for what cannot tell items apart."""
        having = np.bincount(self._matrix(vocabulary, self.amounts).indices, None, len(vocabulary))
        families = family_of(vocabulary)
        telling = having < len(self.sizes)
        idf = np.log((1 + len(self.sizes)) / having)
        idf[np.isin(vocabulary - (Family.WORD << 32), COMMON_HASHES)] = 0
        rarities = np.where(families == Family.WORD, np.sqrt(idf), telling)
        return np.where(families == Family.MEANING, 1, rarities).astype(np.float32)

    def for_likeness(self, vocabulary: Integers, rarities: Floats) -> sparse.csr_array:
        """Scaled so that within a family the product of two rows is the items' cosine."""
        matrix = self._matrix(vocabulary, self.amounts)
        matrix.data *= rarities[matrix.indices]
        matrix.eliminate_zeros()
        is_word = family_of(vocabulary)[matrix.indices] == Family.WORD
        rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))[is_word]
        matrix.data[is_word] /= np.sqrt(np.bincount(rows, matrix.data[is_word] ** 2))[rows]
        return matrix

    def _matrix(self, vocabulary: Integers, amounts: Floats) -> sparse.csr_array:
        """One row per item, and one column per key of the sorted vocabulary."""
        columns = np.searchsorted(vocabulary, self.keys)
        known = columns < len(vocabulary)
        known[known] = vocabulary[columns[known]] == self.keys[known]
        cells = self.rows[known].astype(np.int32), columns[known].astype(np.int32)
        shape = len(self.sizes), len(vocabulary)
        return sparse.csr_array((amounts[known].astype(np.float32), cells), shape=shape)

    def signatures(self) -> Integers:
        """MinHash: two items agree in a column as often as they share words. No words, zeros."""
        signatures = np.zeros((len(self.sizes), len(_SHUFFLES)), np.uint16)
        worded = self.sizes > 0
        starts = (np.cumsum(self.sizes) - self.sizes)[worded]
        for column, shuffle in enumerate(_SHUFFLES):
            signatures[worded, column] = np.minimum.reduceat(self.words * shuffle, starts)
        return signatures


def _hashed(name: str) -> list[int]:
    return [crc32(fold(name).strip().encode())] if name else []


def _keyed(family: Family, values: Sequence[Collection[int]]) -> tuple[Integers, Integers]:
    """The row and the key of each of each item's values."""
    rows = np.repeat(np.arange(len(values)), np.fromiter(map(len, values), np.intp))
    return rows, np.fromiter(chain.from_iterable(values), np.int64) % 2**32 + (family << 32)


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6))


def find_meaning_axes(vectors: Floats) -> Floats:
    """The mean of the encoder's vectors, and under it their principal axes."""
    known = _unit(vectors[vectors.any(axis=1)])
    centre = known.sum(axis=0) / max(len(known), 1)
    axes = np.linalg.eigh((known - centre).T @ (known - centre))[1].T[::-1]
    return np.vstack([centre, axes[: min(MEANINGS, max(len(known) - 1, 0))]]).astype(np.float32)


def _meanings(vectors: Floats, meaning_axes: Floats) -> Floats:
    if vectors.shape[1] != meaning_axes.shape[1]:  # The encoder has changed since the training.
        return np.zeros((len(vectors), 0))
    meanings = _unit((_unit(vectors) - meaning_axes[0]) @ meaning_axes[1:].T)
    return np.asarray(meanings * vectors.any(axis=1, keepdims=True))


def find_themes(traits: sparse.csr_array, shares: Floats, random: np.random.Generator) -> Floats:
    """Each trait's part in the main directions of traits · shares, by subspace iteration."""
    themes = random.standard_normal((traits.shape[1], THEMES), np.float32)
    for _ in range(4):
        scores = traits @ (shares[:, None] * themes)
        scores -= scores.sum(axis=0) / max(len(scores), 1)
        themes = np.linalg.qr(shares[:, None] * (traits.T @ scores))[0]
    return np.asarray(shares[:, None] * themes)
