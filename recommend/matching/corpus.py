"""Documents as runs of term numbers, one row each, in a few flat arrays."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from recommend.matching.arrays import Integers, Mask
from recommend.matching.attributions import split_attribution
from recommend.matching.terms import terms
from recommend.matching.vocabulary import Vocabulary

# A document without a title goes by its first words.
OPENING_WORDS = 8


class Document(NamedTuple):
    id: int
    title: str
    body: str
    notes: str = ""  # Searched, but no part of the joke: an author's name, say.
    group: int = 0  # Any number that the caller wants to filter by.


def _no_numbers() -> Integers:
    return np.empty(0, np.int32)


@dataclass(frozen=True)
class Corpus:
    ids: Integers = field(default_factory=_no_numbers)
    groups: Integers = field(default_factory=_no_numbers)
    lengths: Integers = field(default_factory=_no_numbers)
    title_lengths: Integers = field(default_factory=_no_numbers)
    note_lengths: Integers = field(default_factory=_no_numbers)
    tokens: Integers = field(default_factory=_no_numbers)

    def __len__(self) -> int:
        return len(self.ids)

    def __add__(self, other: "Corpus") -> "Corpus":
        names = [column.name for column in fields(self)]
        return Corpus(*(np.append(getattr(self, name), getattr(other, name)) for name in names))

    @cached_property
    def starts(self) -> Integers:
        starts: Integers = self.lengths.cumsum() - self.lengths
        return starts

    @cached_property
    def mean_length(self) -> float:
        return max(float(self.lengths.mean()), 1)

    @cached_property
    def heading_lengths(self) -> Integers:
        opening = np.minimum(self.lengths, OPENING_WORDS)
        return np.where(self.title_lengths > 0, self.title_lengths, opening)

    def text(self, row: int) -> Integers:
        """Return the row's title and body."""
        start = self.starts[row]
        return self.tokens[start : start + self.lengths[row] - self.note_lengths[row]]

    def heading(self, row: int) -> Integers:
        return self.text(row)[: self.heading_lengths[row]]

    def take(self, rows: Mask) -> "Corpus":
        columns = (self.ids, self.groups, self.lengths, self.title_lengths, self.note_lengths)
        tokens = self.tokens[rows.repeat(self.lengths)]
        return Corpus(*[*(column[rows] for column in columns), tokens])


def encode(documents: Iterable[Document], vocabulary: Vocabulary) -> tuple[Corpus, list[str]]:
    """Number the documents' terms. Also return the new terms, numbered on from the vocabulary."""
    numbers: defaultdict[str, int] = defaultdict(None, vocabulary.numbers)
    numbers.default_factory = numbers.__len__
    tokens, rows = array("i"), []
    for document in documents:
        body, attribution = split_attribution(document.body)
        title, notes = terms(document.title), terms(f"{attribution} {document.notes}")
        text = join(title, terms(body)) + notes
        tokens.extend(map(numbers.__getitem__, text))
        rows.append((document.id, document.group, len(text), len(title), len(notes)))
    columns = np.array(rows, np.int64).reshape(-1, 5).T.copy()
    corpus = Corpus(*[*columns, np.asarray(tokens, np.int32)])
    return corpus, list(islice(numbers, len(vocabulary), None))


def join(title: list[str], body: list[str]) -> list[str]:
    """A title that only repeats the opening words, perhaps after a "Q:", must not double them."""
    start = int(body[:1] == ["q"] != title[:1])
    end = start + len(title)
    return title + (body[end:] if title and body[start:end] == title else body)
