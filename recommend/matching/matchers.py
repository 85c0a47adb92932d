"""The eleven classic matchers, and their aggregate.

A name such as TCSoundex gives the part of the source that is read, the part of the targets that
it is compared with (T for the title, C for title and content), and the comparison. Word matchers
count the target's words that match a word of the source. Levenshtein matchers score
1 - edit distance / length of the longer text.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from recommend.matching.arrays import Integers, Mask, best_first, spans
from recommend.matching.greeklish import transliterate
from recommend.matching.index import Index
from recommend.matching.related import Match, keywords, matched_words
from recommend.matching.stopwords import STOP_WORDS
from recommend.matching.vocabulary import KEYS

# Limits on one call's work, whatever the size of the collection or of the source.
MOST_SOURCE_WORDS = 200
MOST_COMPARED_WORDS = 200_000
LONGEST_COMPARED_TEXT = 300


@dataclass(frozen=True)
class WordMatcher:
    key: str
    from_content: bool
    in_content: bool

    def __call__(
        self, index: Index, row: int, allowed: Mask, stop_words: Set[str], limit: int
    ) -> list[Match]:
        corpus, vocabulary = index.corpus, index.vocabulary
        source = corpus.text(row) if self.from_content else corpus.heading(row)
        words = keywords(index, source, stop_words)[:MOST_SOURCE_WORDS]
        keys = sorted({KEYS[self.key](vocabulary.terms[word]) for word in words})
        asked = keywords(index, vocabulary.by_key(self.key, keys)[0], stop_words)
        found = index.find(asked)
        hits = (
            found.counts if self.in_content else found.places < corpus.heading_lengths[found.rows]
        )
        scores = np.bincount(found.rows, hits, len(corpus)) * allowed.astype(float)
        rows = best_first(scores, limit).tolist()
        matched = matched_words(index, rows, asked, found, hits.astype(float))
        return [Match(int(corpus.ids[row]), float(scores[row]), matched[row]) for row in rows]


@dataclass(frozen=True)
class LevenshteinMatcher:
    in_content: bool

    def __call__(
        self, index: Index, row: int, allowed: Mask, stop_words: Set[str], limit: int
    ) -> list[Match]:
        corpus = index.corpus
        lengths = corpus.lengths if self.in_content else corpus.heading_lengths
        # A difference in length is a lower bound on the distance, so similar sizes go first.
        rows = np.flatnonzero(allowed)
        rows = rows[np.abs(lengths[rows] - lengths[row]).argsort(kind="stable")]
        lengths = lengths.clip(max=LONGEST_COMPARED_TEXT)
        rows = np.append(row, np.sort(rows[lengths[rows].cumsum() <= MOST_COMPARED_WORDS]))
        source, *targets = _spelled(index, rows, lengths[rows])
        if not source:
            return []
        scores = process.cdist([source], targets, scorer=Levenshtein.normalized_similarity)[0]
        best = best_first(scores, limit)
        return [Match(int(corpus.ids[rows[1 + place]]), float(scores[place]), []) for place in best]


def _spelled(index: Index, rows: Integers, lengths: Integers) -> list[str]:
    """Return the first words of each row in Latin letters, without spaces."""
    tokens = index.corpus.tokens[spans(index.corpus.starts[rows], lengths)]
    used = np.flatnonzero(np.bincount(tokens))
    spellings = np.full(len(index.vocabulary) + 1, "\n", object)
    spellings[used] = [transliterate(index.vocabulary.terms[term]) for term in used.tolist()]
    lines = np.insert(tokens, lengths.cumsum()[:-1], len(index.vocabulary))
    return "".join(spellings[lines].tolist()).split("\n")


MATCHERS: dict[str, WordMatcher | LevenshteinMatcher] = {
    f"{source}{target}{key.title()}": WordMatcher(key, source == "C", target == "C")
    for source, target in ("TT", "TC", "CC")
    for key in ("basic", "soundex", "metaphone")
} | {"TTLevenshtein": LevenshteinMatcher(False), "CCLevenshtein": LevenshteinMatcher(True)}
AGGREGATED = ("TTBasic", "TTSoundex", "TTMetaphone", "TCBasic", "TTLevenshtein")


def match(
    name: str,
    index: Index,
    row: int,
    *,
    among: Mask | None = None,
    stop_words: Set[str] = STOP_WORDS,
    limit: int = 10,
) -> list[Match]:
    """Run one of the MATCHERS. The row itself is left out."""
    allowed = index.allowed(among).copy()
    allowed[row] = False
    return MATCHERS[name](index, row, allowed, stop_words, limit)


def aggregate(
    index: Index,
    row: int,
    average_votes: Callable[[list[int]], Mapping[int, float]],
    *,
    among: Mask | None = None,
    stop_words: Set[str] = STOP_WORDS,
    limit: int = 10,
) -> list[Match]:
    """Return what two or more of the quick matchers find, best average vote first.

    The score is the number of matchers that agree.
    """
    agreeing: Counter[int] = Counter()
    words: defaultdict[int, list[str]] = defaultdict(list)
    for name in AGGREGATED:
        for found in match(name, index, row, among=among, stop_words=stop_words, limit=limit):
            agreeing[found.id] += 1
            words[found.id] = words[found.id] or found.words
    ids = [document_id for document_id, count in agreeing.most_common() if count >= 2]
    averages = average_votes(ids)
    ids.sort(key=lambda document_id: -averages.get(document_id, 0))
    return [Match(found_id, agreeing[found_id], words[found_id]) for found_id in ids[:limit]]
