"""What can be known of an item before anyone votes: its words, length, uploader and subject."""

from itertools import chain
from zlib import crc32

import numpy as np
from scipy import sparse

from recommend.taste.records import NOBODY, Floats, Integers, Items
from recommend.text import words

MOST_CHARACTERS = 2000
MOST_TRAITS = 30_000
LENGTH_STRENGTH, UPLOADER_STRENGTH, SUBJECT_STRENGTH = 0.3, 0.7, 1.0
THEMES = 11
_SHUFFLES = np.array([crc32(bytes([seed])) | 1 for seed in range(16)], np.uint32)


def telling_words(text: str) -> list[str]:
    """The words of three letters or more in the opening of a text."""
    return [word for word in words(text[:MOST_CHARACTERS]) if len(word) > 2]


def word_keys(text: str) -> list[int]:
    return list(map(crc32, map(str.encode, telling_words(text))))


class Traits:
    """The traits of some items, as (row, hashed trait, strength) triples. Words come first."""

    def __init__(self, items: Items) -> None:
        found = [set(word_keys(text)) for text in items.texts]
        self.sizes = np.array([len(keys) for keys in found], np.intp)
        self.words = np.fromiter(chain.from_iterable(found), np.uint32, self.sizes.sum())
        rows = [np.repeat(np.arange(len(items)), self.sizes)]
        keys = [self.words]
        strengths = [1 / np.sqrt(self.sizes[rows[0]] + 3)]
        lengths = np.array([len(text).bit_length() + 1 for text in items.texts])
        for label, values, strength in [
            (b"length:%d", lengths, LENGTH_STRENGTH),
            (b"uploader:%d", items.uploaders, UPLOADER_STRENGTH),
            (b"subject:%d", items.subjects, SUBJECT_STRENGTH),
        ]:
            having = np.flatnonzero(values != NOBODY)
            rows.append(having)
            keys.append(np.array([crc32(label % value) for value in values[having]], np.uint32))
            strengths.append(np.full(len(having), strength))
        self.rows, self.keys = np.concatenate(rows), np.concatenate(keys)
        self.strengths = np.concatenate(strengths, dtype=np.float32)

    def shared(self) -> Integers:
        """The sorted keys worth learning about: those that two items or more have."""
        keys, counts = np.unique(self.keys, return_counts=True)
        commonest = np.argsort(-counts, kind="stable")[:MOST_TRAITS]
        return np.sort(keys[commonest[counts[commonest] > 1]])

    def matrix(self, vocabulary: Integers) -> sparse.csr_array:
        """One row per item, and one column per key of the sorted vocabulary."""
        columns = np.searchsorted(vocabulary, self.keys)
        known = columns < len(vocabulary)
        known[known] = vocabulary[columns[known]] == self.keys[known]
        return sparse.csr_array(
            (self.strengths[known], (self.rows[known], columns[known])),
            shape=(len(self.sizes), len(vocabulary)),
        )

    def signatures(self) -> Integers:
        """MinHash: two items agree in a column as often as they share words. No words, zeros."""
        signatures = np.zeros((len(self.sizes), len(_SHUFFLES)), np.uint32)
        worded = self.sizes > 0
        starts = (np.cumsum(self.sizes) - self.sizes)[worded]
        for column, shuffle in enumerate(_SHUFFLES):
            signatures[worded, column] = np.minimum.reduceat(self.words * shuffle, starts)
        return signatures


def find_themes(traits: sparse.csr_array, random: np.random.Generator) -> Floats:
    """Each trait's share in the main directions of TF-IDF, by randomised subspace iteration."""
    having = np.bincount(traits.indices, minlength=traits.shape[1])
    rarity = np.log((1 + traits.shape[0]) / having).astype(np.float32)[:, None]
    themes = random.standard_normal((traits.shape[1], THEMES), np.float32)
    for _ in range(4):
        scores = traits @ (rarity * themes)
        scores -= scores.sum(axis=0) / max(len(scores), 1)
        themes = np.linalg.qr(rarity * (traits.T @ scores))[0]
    return np.asarray(rarity * themes)
