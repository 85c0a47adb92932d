"""For each term, the rows that hold it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from recommend.matching.arrays import Integers, spans
from recommend.matching.corpus import Corpus

LAST_PLACE = 255


class Occurrences(NamedTuple):
    """One entry for each pair of an asked term and a row that holds it."""

    asked: Integers  # The term's position in the question.
    rows: Integers
    counts: Integers
    places: Integers  # Where the row first has it, up to LAST_PLACE.


@dataclass(frozen=True)
class Postings:
    """Term t owns entries starts[t] to starts[t + 1] of the other arrays: 6 bytes each."""

    starts: Integers
    rows: Integers
    counts: Integers
    places: Integers
    totals: Integers  # For each term, how often it occurs in all.

    @classmethod
    def invert(cls, corpus: Corpus, first_row: int = 0) -> "Postings":
        """Sort the tokens from first_row on by term, row and place, packed in one number."""
        lengths = corpus.lengths[first_row:]
        places = spans(np.zeros_like(lengths), lengths).clip(max=LAST_PLACE).astype(np.uint8)
        packed = corpus.tokens[len(corpus.tokens) - len(places) :].astype(np.int64)
        totals = np.bincount(packed)
        packed <<= 28
        packed |= np.arange(first_row, len(corpus), dtype=np.int32).repeat(lengths)
        packed <<= 8
        packed |= places
        packed.sort()
        places = packed.astype(np.uint8)
        packed >>= 8
        is_first = np.ones(len(packed), bool)
        is_first[1:] = packed[1:] != packed[:-1]
        counts = (
            np.diff(np.flatnonzero(is_first), append=len(packed)).clip(max=255).astype(np.uint8)
        )
        packed = packed[is_first]
        starts = np.append(0, np.bincount(packed >> 28).cumsum())
        rows = (packed & (1 << 28) - 1).astype(np.int32)
        return cls(starts, rows, counts, places[is_first], totals)

    def find(self, terms: Integers, most: int | None = None) -> Occurrences:
        """Return the entries of these terms, or only the latest `most` of each."""
        starts = self.starts.take(terms, mode="clip")
        ends = self.starts.take(terms + 1, mode="clip")
        if most is not None:
            starts = np.maximum(starts, ends - most)
        lengths = ends - starts
        entries = spans(starts, lengths)
        asked = np.arange(len(terms)).repeat(lengths)
        rows = self.rows[entries].astype(np.intp)
        return Occurrences(asked, rows, self.counts[entries], self.places[entries])
