"""Tell a retold joke from a different joke on the same theme.

A text is a vector over its stems, x = (1 + ln count) * rarity, where rarity is
ln((N + 30) / (df - 2)) / ln 600, and at most 1. Two texts are as alike as

    likeness = x·y / sqrt((|x|² + 8) (|y|² + 8))

The 8 asks for evidence: three shared words do not make two one-liners the same joke. Jokes on a
template (light bulbs) are all somewhat alike, so a middling likeness counts only if it stands
out from that of the fifth closest text and the endings agree too. A short text has little
evidence to give, so it also counts when its plain cosine is high and its words come in order.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq

from recommend.matching.arrays import Floats, Integers, Mask, best_first
from recommend.matching.corpus import join
from recommend.matching.index import Index
from recommend.matching.stopwords import STOP_WORDS
from recommend.matching.terms import stem, terms

SURELY_RETOLD, LIKELY_RETOLD, PERHAPS_RETOLD, STANDS_OUT = 0.32, 0.27, 0.19, 0.13
_EVIDENCE, _RAREST_SHARE = 8, 1 / 600
_NEAR_COPY, _CLOSE, _SAME_WORDING = 0.8, 0.45, 0.65
_CANDIDATES, _BACKGROUND_RANK = 8, 5
# Bounds the work for one text, so that checking a whole collection takes linear time.
_MOST_ENTRIES = 4000


class Retelling(NamedTuple):
    id: int
    cosine: float


class Retellings:
    """Compares texts with those rows of an index that `among` marks."""

    def __init__(self, index: Index, among: Mask | None = None) -> None:
        self.index = index
        self._allowed = index.allowed(among)
        self._counts = np.ones(len(index.vocabulary) + 1, bool)
        self._counts[index.vocabulary.known(STOP_WORDS)] = False

    def of_text(self, body: str, title: str = "") -> list[Retelling]:
        """Return the documents that a new text retells, likeliest first."""
        vocabulary = self.index.vocabulary
        words = [
            w
            for w in join(terms(title), terms(body))
            if w in vocabulary.numbers or w not in STOP_WORDS
        ]
        unknown = [word for word in dict.fromkeys(words) if word not in vocabulary.numbers]
        numbers = {word: len(vocabulary) + place for place, word in enumerate(unknown)}
        forms, places = vocabulary.by_key("stem", map(stem, unknown))
        numbers |= {unknown[place]: int(form) for form, place in zip(forms, places, strict=True)}
        tokens = [numbers[word] if word in numbers else vocabulary.numbers[word] for word in words]
        return self._find(np.array(tokens, np.int64), before=None)

    def of_row(self, row: int) -> list[Retelling]:
        """Return the documents with a lower id that this row retells, likeliest first."""
        return self._find(self.index.corpus.text(row), before=int(self.index.corpus.ids[row]))

    def among_themselves(self, rows: Sequence[int]) -> Mask:
        """Mark the pairs of these rows that tell the same joke, by likeness alone."""
        likenesses, cosines = self._compare(
            [self.index.corpus.text(row) for row in rows], len(rows)
        )
        return (likenesses >= LIKELY_RETOLD) | (cosines >= _NEAR_COPY)

    def _compare(self, texts: Sequence[Integers], first: int) -> tuple[Floats, Floats]:
        """Return the likeness and the cosine of each of the first texts with each text."""
        tokens = np.concatenate(texts)
        owners = np.arange(len(texts)).repeat([len(text) for text in texts])
        counted = self._counts.take(tokens, mode="clip")
        pairs, counts = np.unique(
            self._families(tokens[counted]).astype(np.int64) << 16 | owners[counted],
            return_counts=True,
        )
        families = pairs >> 16
        columns = np.zeros(len(pairs), np.intp)
        np.cumsum(families[1:] != families[:-1], out=columns[1:])
        vectors = np.zeros((len(texts), columns.max(initial=0) + 1), np.float32)
        vectors[pairs & 0xFFFF, columns] = (1 + np.log(counts)) * self._rarities(families)

        products, squares = vectors[:first] @ vectors.T, np.einsum("ij,ij->i", vectors, vectors)
        damped = products / np.sqrt((squares[:first, None] + _EVIDENCE) * (squares + _EVIDENCE))
        return damped, products / np.sqrt(squares[:first, None] * squares + 1e-9)

    def _find(self, tokens: Integers, before: int | None) -> list[Retelling]:
        corpus = self.index.corpus
        rows = self._candidates(tokens, before)
        if not len(rows):
            return []
        texts = [corpus.text(row) for row in rows]
        likenesses, cosines = (
            table[0, 1:].tolist() for table in self._compare([tokens, *texts], 1)
        )
        enough_likeness = max(PERHAPS_RETOLD, _background(likenesses) + STANDS_OUT)
        enough_cosine = max(_CLOSE, _background(cosines) + 2 * STANDS_OUT)
        found = [
            Retelling(int(corpus.ids[row]), min(cosine, 1))
            for row, text, likeness, cosine in zip(rows, texts, likenesses, cosines, strict=True)
            if likeness >= SURELY_RETOLD
            or cosine >= _NEAR_COPY
            or (cosine >= enough_cosine and _share_in_order(tokens, text) >= _SAME_WORDING)
            or (
                likeness >= enough_likeness
                and likeness + self._likeness_of_endings(tokens, text) >= SURELY_RETOLD
            )
        ]
        # Of equal copies, the earliest is the original.
        return sorted(found, key=lambda match: (-round(match.cosine, 3), match.id))

    def _likeness_of_endings(self, *texts: Integers) -> float:
        return float(self._compare([text[len(text) * 2 // 3 :] for text in texts], 1)[0][0, 1])

    def _candidates(self, tokens: Integers, before: int | None) -> Integers:
        """Return the rows that share the most of the text's rarest words."""
        index, corpus = self.index, self.index.corpus
        known = tokens[tokens < len(index.vocabulary)]
        asked, counts = np.unique(known[self._counts[known]], return_counts=True)
        frequencies = index.frequencies[asked]
        rarest = frequencies.argsort(kind="stable")
        rarest = rarest[: frequencies[rarest].cumsum().searchsorted(_MOST_ENTRIES) + 1]
        weights = (1 + np.log(counts[rarest])) * self._rarities(asked[rarest]) ** 2
        found = index.find(asked[rarest], most=_MOST_ENTRIES)

        pairs = np.sort(found.rows << 20 | found.asked)
        rows: Integers = pairs >> 20
        if not len(rows):
            return rows
        starts = np.append(0, np.flatnonzero(rows[1:] != rows[:-1]) + 1)
        rows, shared = rows[starts], np.add.reduceat(weights[pairs & 0xFFFFF], starts)
        shared *= self._allowed[rows]
        if before is not None:
            shared *= corpus.ids[rows] < before
        best = best_first(shared / np.sqrt(corpus.lengths[rows] + 20), _CANDIDATES)
        candidates: Integers = rows[best]
        return candidates

    def _families(self, tokens: Integers) -> Integers:
        """A token past the vocabulary is a new word, and a family of its own."""
        families = self.index.vocabulary.families
        return np.where(tokens < len(families), families.take(tokens, mode="clip"), tokens)

    def _rarities(self, tokens: Integers) -> Floats:
        known, size = self.index.family_frequencies, len(self.index.corpus) + 30
        frequencies = known.take(tokens, mode="clip") * (tokens < len(known))
        shares = np.maximum((frequencies - 2) / size, _RAREST_SHARE)
        rarities: Floats = np.log(shares) / np.log(_RAREST_SHARE)
        return rarities


def _background(scores: list[float]) -> float:
    return sorted([0.0] * _BACKGROUND_RANK + scores)[-_BACKGROUND_RANK]


def _share_in_order(one: Integers, other: Integers) -> float:
    """Return the share of the shorter text's words that the longer has in the same order."""
    return LCSseq.similarity(one.tolist(), other.tolist()) / min(len(one), len(other))
