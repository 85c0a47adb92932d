"""Ways in which a few texts are alike, stem by stem.

A stem's rarity r is ln((N + 30) / (df - 2)) / ln 600, and at most 1. Its place in a text is that
of its last use, from 0 to 1. The sums that are added to the lengths ask for evidence: three shared
words do not make two one-liners the same joke.
"""

from collections.abc import Sequence

import numpy as np

from recommend.matching.arrays import Floats, Integers, Mask, spans
from recommend.matching.index import Index

_RAREST_SHARE = 1 / 600
_SUBJECT_EVIDENCE, _TWIST_EVIDENCE, _PUNCHLINE_EVIDENCE = 8, 2, 0.5
_TEMPLATE_TEXTS, _PUNCHLINE_WORDS = 3, 12


def rarities(index: Index, tokens: Integers) -> Floats:
    """A token past the vocabulary is a new word."""
    known, size = index.family_frequencies, len(index.corpus) + 30
    frequencies = known.take(tokens, mode="clip") * (tokens < len(known))
    shares = np.maximum((frequencies - 2) / size, _RAREST_SHARE)
    found: Floats = np.log(shares) / np.log(_RAREST_SHARE)
    return found.astype(np.float32)


class Comparison:
    """A table with a row for each text and a column for each stem that one of them has."""

    def __init__(self, index: Index, texts: Sequence[Integers], is_telling: Mask) -> None:
        tokens, families = np.concatenate(texts), index.vocabulary.families
        stems = np.where(tokens < len(families), families.take(tokens, mode="clip"), tokens)
        distinct, columns = np.unique(stems, return_inverse=True)
        self._lengths = np.array([len(text) for text in texts])
        self._cells = columns + (np.arange(len(texts)) * len(distinct)).repeat(self._lengths)
        self._rarities = rarities(index, distinct)

        self._weights = np.zeros((len(texts), len(distinct)), np.float32)
        telling = self._cells[is_telling.take(tokens, mode="clip")]
        cells, counts = np.unique(telling, return_counts=True)
        self._weights.flat[cells] = 1 + np.log(counts)
        self._weights *= self._rarities

    def subjects(self, first: int) -> tuple[Floats, Floats]:
        """Return the likeness and the plain cosine of each of the first texts with each text.

        With x = (1 + ln count) r, and no stop words, likeness = x·y / sqrt((|x|² + 8) (|y|² + 8)).
        """
        products = self._weights[:first] @ self._weights.T
        squares = np.einsum("ij,ij->i", self._weights, self._weights)
        damped = squares + _SUBJECT_EVIDENCE
        return (
            products / np.sqrt(damped[:first, None] * damped),
            products / np.sqrt(squares[:first, None] * squares + 1e-9),
        )

    def endings(self) -> tuple[Floats, Floats]:
        """Return how much of its twist and of its punchline the first text shares with each."""
        last_uses = np.zeros(self._weights.shape, np.float32)
        positions = spans(np.ones_like(self._lengths), self._lengths).astype(np.float32)
        np.maximum.at(last_uses.ravel(), self._cells, positions)
        lengths = self._lengths.clip(min=1).astype(np.float32)[:, None]
        places = last_uses / lengths
        return self._twists(places), self._punchlines(places, lengths - last_uses)

    def _twists(self, places: Floats) -> Floats:
        """x·y / sqrt((|x|² + 2) (|y|² + 2)), with x = place √r.

        Words that n more of the texts have belong to a template, and count 1 / (1 + n / 3).
        """
        others = np.count_nonzero(places, axis=0).clip(min=2) - 2
        weights = places * np.sqrt(self._rarities)
        damped = np.einsum("ij,ij->i", weights, weights) + _TWIST_EVIDENCE
        shared = weights @ (weights[0] / (1 + others / _TEMPLATE_TEXTS))
        twists: Floats = shared / np.sqrt(damped[0] * damped)
        return twists

    def _punchlines(self, places: Floats, words_after: Floats) -> Floats:
        """The geometric mean of how well each text's last words are found late in the other.

        With e = √r exp(-words after it / 12), that is e·(place there)² / (sum of e + 0.5).
        """
        last_words = (
            (places > 0) * np.sqrt(self._rarities) * np.exp(words_after / -_PUNCHLINE_WORDS)
        )
        last_words = last_words / (last_words.sum(axis=1, keepdims=True) + _PUNCHLINE_EVIDENCE)
        lateness = places**2
        punchlines: Floats = np.sqrt((lateness @ last_words[0]) * (last_words @ lateness[0]))
        return punchlines
