"""An inverted index that takes changes without reading the old documents again.

An index never changes: `updated` returns a new one, so readers need no lock. New rows get a
small set of postings of their own, and removed rows are only marked, until there are enough of
either to merge.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from recommend.matching.arrays import Floats, Integers, Mask
from recommend.matching.corpus import Corpus, Document, encode
from recommend.matching.postings import Occurrences, Postings
from recommend.matching.vocabulary import Vocabulary

MERGE_AFTER = 1000
_NO_POSTINGS = Postings.invert(Corpus())


@dataclass(frozen=True)
class Index:
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    corpus: Corpus = field(default_factory=Corpus)
    alive: Mask = field(default_factory=lambda: np.empty(0, bool))
    settled_rows: int = 0
    settled: Postings = _NO_POSTINGS
    recent: Postings = _NO_POSTINGS

    @classmethod
    def of(cls, documents: Iterable[Document]) -> "Index":
        return cls().updated(documents)

    def __len__(self) -> int:
        return int(np.count_nonzero(self.alive))

    def updated(self, documents: Iterable[Document], removed: Iterable[int] = ()) -> "Index":
        """Add or replace these documents, and drop those with the removed ids."""
        added, new_terms = encode(documents, self.vocabulary)
        vocabulary = self.vocabulary.extended(new_terms)
        gone = np.isin(self.corpus.ids, np.append(added.ids, np.fromiter(removed, np.int64)))
        alive = np.append(self.alive & ~gone, np.ones(len(added), bool))
        corpus = self.corpus + added if len(added) else self.corpus
        dead = len(corpus) - np.count_nonzero(alive)
        if len(corpus) - self.settled_rows + dead <= MERGE_AFTER:
            recent = Postings.invert(corpus, self.settled_rows)
            return Index(vocabulary, corpus, alive, self.settled_rows, self.settled, recent)
        corpus = corpus.take(alive) if dead else corpus
        return Index(vocabulary, corpus, alive[alive], len(corpus), Postings.invert(corpus))

    def row_of(self, document_id: int) -> int | None:
        rows = np.flatnonzero((self.corpus.ids == document_id) & self.alive)
        return int(rows[0]) if len(rows) else None

    def allowed(self, among: Mask | None) -> Mask:
        return self.alive if among is None else self.alive & among

    def find(self, terms: Integers, most: int | None = None) -> Occurrences:
        if self.settled_rows == len(self.corpus):
            return self.settled.find(terms, most)
        parts = zip(self.settled.find(terms, most), self.recent.find(terms, most), strict=True)
        return Occurrences(*map(np.concatenate, parts))

    @cached_property
    def frequencies(self) -> Integers:
        """For each term, the number of rows that hold it."""
        return self._per_term(np.diff(self.settled.starts), np.diff(self.recent.starts))

    @cached_property
    def family_frequencies(self) -> Floats:
        """For each term, the frequencies of all the forms of its word together."""
        return self._per_family(self.frequencies).clip(max=len(self.corpus))

    @cached_property
    def family_totals(self) -> Floats:
        return self._per_family(self._per_term(self.settled.totals, self.recent.totals))

    def rarities(self, terms: Integers) -> Floats:
        """Return idf = ln((N + 1) / (df + 0.5)), as in BM25."""
        return np.log((len(self.corpus) + 1) / (self.family_frequencies[terms] + 0.5))

    def _per_term(self, *counts: Integers) -> Integers:
        total = np.zeros(len(self.vocabulary), np.int64)
        for part in counts:
            total[: len(part)] += part
        return total

    def _per_family(self, counts: Integers) -> Floats:
        families = self.vocabulary.families
        return np.bincount(families, counts).astype(float)[families]
