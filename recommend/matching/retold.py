"""Tell a retold joke from a different joke on the same theme.

Jokes on one theme share a subject; a retelling also ends the same way. So the three measures of
`likeness.py` are weighed together, by a logistic regression that `benchmarks/search/retold.py`
fits to jokes. Different sayings often end alike, so a text of under 60 words needs up to a fifth
more. The shortest have too little evidence to give, and count if their plain cosine is 0.9.

Where a sentence encoder has read both texts, a fourth measure is how far the one's meaning stands
out among the other's neighbours.
"""

from collections.abc import Sequence
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from recommend.matching.arrays import Floats, Integers, Mask, best_first
from recommend.matching.attributions import split_attribution
from recommend.matching.corpus import join
from recommend.matching.index import Index
from recommend.matching.likeness import Comparison, rarities
from recommend.matching.meanings import Meanings
from recommend.matching.spelling import in_other_alphabet
from recommend.matching.stopwords import STOP_WORDS
from recommend.matching.terms import stem, terms

# For the subject, the twist and the punchline. A sum of 1 or more makes a retelling.
WEIGHTS = np.array([1.9, 1.5, 1.3])
WEIGHTS_WITH_MEANING = np.array([1.2, 1.3, 1.87, 0.95])
_SAME_SUBJECT, _NEAR_COPY = 0.27, 0.8
_SHORT_WORDS, _SHORT_SURCHARGE, _COPY = 60, 0.2, 0.9
_CANDIDATES, _CANDIDATES_BY_MEANING = 8, 4
# Bounds the work for one text, so that checking a whole collection takes linear time.
_MOST_ENTRIES = 4000


class Retelling(NamedTuple):
    id: int
    cosine: float


class Evidence(NamedTuple):
    """An entry for each candidate."""

    rows: Integers
    measures: Floats  # In the order of WEIGHTS, or of WEIGHTS_WITH_MEANING.
    cosines: Floats


class Retellings:
    """Compares texts with those rows of an index that `among` marks."""

    def __init__(
        self, index: Index, among: Mask | None = None, meanings: Meanings | None = None
    ) -> None:
        self.index = index
        self._meanings = meanings or Meanings()
        self._allowed = index.allowed(among)
        # The extra last entry stands for every new word.
        self._is_telling, self._is_word = np.ones((2, len(index.vocabulary) + 1), bool)
        self._is_telling[index.vocabulary.known(STOP_WORDS)] = False
        # Any two texts that spell something out share most of the alphabet.
        self._is_word[index.vocabulary.known(ascii_lowercase)] = False

    def of_text(self, body: str, title: str = "") -> list[Retelling]:
        """Return the documents that a new text retells, closest in wording first."""
        words = join(terms(title), terms(split_attribution(body)[0]))
        return self._find(self._numbered(words)) or self._find_in_other_alphabet(words)

    def of_row(self, row: int) -> list[Retelling]:
        """Return the documents with a lower id that this row retells, closest in wording first."""
        tokens, before = self.index.corpus.text(row), int(self.index.corpus.ids[row])
        words = list(map(self.index.vocabulary.terms.__getitem__, tokens.tolist()))
        return self._find(tokens, before) or self._find_in_other_alphabet(words, before)

    def sharing_words(self, text: str, before: int | None = None) -> list[int]:
        """Return the ids of the few documents that share the most of a text's rarest words."""
        rows = self._candidates(self._numbered(terms(text)), before)
        return [int(found) for found in self.index.corpus.ids[rows]]

    def among_themselves(self, rows: Sequence[int]) -> Mask:
        """Mark the pairs of these rows that tell the same joke, by their subjects alone."""
        texts = [self.index.corpus.text(row) for row in rows]
        telling = [text[self._is_telling[text]] for text in texts]
        likenesses, cosines = Comparison(self.index, telling, self._is_telling).subjects(len(rows))
        return (likenesses >= _SAME_SUBJECT) | (cosines >= _NEAR_COPY)

    def evidence(self, tokens: Integers, before: int | None = None) -> Evidence:
        """Compare a text with the likeliest rows, of those whose id is below `before`.

        `before` is also the text's own id, under which its meaning is looked up.
        """
        rows, leads = self._candidates(tokens, before), None
        if before is not None and before in self._meanings:
            ids = self.index.corpus.ids
            leads = self._meanings.leads(before, ids)
            nearest = (1 + leads) * (self._allowed & (ids < before))
            rows = np.union1d(rows, best_first(nearest, _CANDIDATES_BY_MEANING))
        if not len(rows):
            return Evidence(rows, np.empty((0, len(WEIGHTS))), np.empty(0))
        texts = [tokens, *map(self.index.corpus.text, rows)]
        words = [text[self._is_word.take(text, mode="clip")] for text in texts]
        comparison = Comparison(self.index, words, self._is_telling)
        [subjects], [cosines] = comparison.subjects(1)
        measures = np.array([subjects, *comparison.endings()]).T[1:]
        if leads is not None:
            measures = np.column_stack([measures, leads[rows]])
        return Evidence(rows, measures, cosines[1:])

    def _find(self, tokens: Integers, before: int | None = None) -> list[Retelling]:
        corpus = self.index.corpus
        rows, measures, cosines = self.evidence(tokens, before)
        shorter = np.minimum(corpus.lengths[rows] - corpus.note_lengths[rows], len(tokens))
        enough = 1 + _SHORT_SURCHARGE * (1 - shorter / _SHORT_WORDS).clip(min=0)
        sums = measures[:, : len(WEIGHTS)] @ WEIGHTS
        if measures.shape[1] > len(WEIGHTS):
            is_encoded = self._meanings.stored(corpus.ids[rows]).any(axis=1)
            sums = np.where(is_encoded, measures @ WEIGHTS_WITH_MEANING, sums)
        is_retold = (sums >= enough) | (cosines >= _COPY)
        found = map(
            Retelling, corpus.ids[rows[is_retold]].tolist(), cosines[is_retold].clip(max=1).tolist()
        )
        # Of equal copies, the earliest is the original.
        return sorted(found, key=lambda match: (-round(match.cosine, 3), match.id))

    def _find_in_other_alphabet(
        self, words: list[str], before: int | None = None
    ) -> list[Retelling]:
        respelled = in_other_alphabet(words, self.index)
        return self._find(self._numbered(respelled), before) if respelled else []

    def _numbered(self, words: list[str]) -> Integers:
        """A new word takes the number of another form of it, or else one past the vocabulary."""
        vocabulary = self.index.vocabulary
        words = [word for word in words if word in vocabulary.numbers or word not in STOP_WORDS]
        unknown = [word for word in dict.fromkeys(words) if word not in vocabulary.numbers]
        numbers = {word: len(vocabulary) + place for place, word in enumerate(unknown)}
        forms, places = vocabulary.by_key("stem", map(stem, unknown))
        numbers |= {unknown[place]: int(form) for form, place in zip(forms, places, strict=True)}
        tokens = [numbers[word] if word in numbers else vocabulary.numbers[word] for word in words]
        return np.array(tokens, np.int64)

    def _candidates(self, tokens: Integers, before: int | None) -> Integers:
        """Return the rows that share the most of the text's rarest words."""
        index, corpus = self.index, self.index.corpus
        known = tokens[tokens < len(index.vocabulary)]
        asked, counts = np.unique(known[self._is_telling[known]], return_counts=True)
        frequencies = index.frequencies[asked]
        rarest = frequencies.argsort(kind="stable")
        rarest = rarest[: frequencies[rarest].cumsum().searchsorted(_MOST_ENTRIES) + 1]
        weights = (1 + np.log(counts[rarest])) * rarities(index, asked[rarest]) ** 2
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
