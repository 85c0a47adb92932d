"""The default "related": documents on the same theme, without retellings of the same joke.

A word's weight in a document is

    (1 + ln count) * (1 + 30 / (10 + place)) * idf * burstiness * df / (df + N / 100)

Early words set the scene. Burstiness, a word's mean count where it occurs, tells subjects
(lawyer) from filler (suddenly). The last factor mutes words too rare to name a theme. The score
is the product of two documents' weights, each divided by the square root of its length plus 20,
so that long texts gain nothing.
"""

from collections.abc import Set
from typing import NamedTuple

import numpy as np

from recommend.matching.arrays import Floats, Integers, Mask, best_first
from recommend.matching.index import Index
from recommend.matching.postings import LAST_PLACE, Occurrences
from recommend.matching.retold import Retellings
from recommend.matching.stopwords import STOP_WORDS
from recommend.matching.terms import stem

SHORTEST_WORD = 3
_THEME_WORDS, _MOST_ENTRIES, _SHOWN_WORDS = 24, 40_000, 5
_BATCH, _MOST_BATCHES = 15, 10
_BY_COUNT = 1 + np.log(np.arange(256).clip(min=1))
_BY_PLACE = 1 + 30 / (10 + np.arange(LAST_PLACE + 1))


class Match(NamedTuple):
    id: int
    score: float
    words: list[str]


def related(
    index: Index,
    row: int,
    *,
    among: Mask | None = None,
    stop_words: Set[str] = STOP_WORDS,
    limit: int = 10,
) -> list[Match]:
    """Return the closest documents, scored from 0 to 1 against the row's match with itself."""
    forms, weights = _theme(index, row, stop_words)
    found = index.find(forms)
    shares = weights[found.asked] * _BY_COUNT[found.counts] * _BY_PLACE[found.places]
    scores = np.bincount(found.rows, shares, len(index.corpus)) / np.sqrt(index.corpus.lengths + 20)
    own_score = scores[row]
    scores *= index.allowed(among)
    scores[row] = 0
    rows = _without_copies(index, row, best_first(scores, _BATCH * _MOST_BATCHES), limit)
    words = matched_words(index, rows, forms, found, shares)
    return [
        Match(int(index.corpus.ids[other]), min(float(scores[other] / own_score), 1), words[other])
        for other in rows
    ]


def rarest_words(
    index: Index, row: int, stop_words: Set[str] = STOP_WORDS, limit: int = 6
) -> list[str]:
    """Return the row's rarest words, preferring those that lead to some other document."""
    numbers = keywords(index, index.corpus.text(row), stop_words)
    _, firsts = np.unique(index.vocabulary.families[numbers], return_index=True)
    numbers = numbers[np.sort(firsts)]
    frequencies = index.family_frequencies[numbers]
    order = np.lexsort((frequencies, frequencies <= 1))
    return [index.vocabulary.terms[number] for number in numbers[order[:limit]]]


def keywords(index: Index, tokens: Integers, stop_words: Set[str]) -> Integers:
    """Return the distinct terms of a text in order, without short words and stop words."""
    terms = index.vocabulary.terms
    kept = [
        number
        for number in dict.fromkeys(tokens.tolist())
        if (word := terms[number]) not in stop_words
        and (len(word) >= SHORTEST_WORD or not word.isalnum())
    ]
    return np.array(kept, np.intp)


def matched_words(
    index: Index, rows: list[int], asked: Integers, found: Occurrences, shares: Floats
) -> dict[int, list[str]]:
    """Return for each row the words that added most to its score."""
    is_wanted = np.zeros(len(index.corpus), bool)
    is_wanted[rows] = True
    entries = best_first(shares * is_wanted[found.rows], len(shares))
    words: dict[int, list[str]] = {row: [] for row in rows}
    for row, term in zip(found.rows[entries].tolist(), asked[found.asked[entries]], strict=True):
        words[row].append(index.vocabulary.terms[term])
    return {row: row_words[:_SHOWN_WORDS] for row, row_words in words.items()}


def _theme(index: Index, row: int, stop_words: Set[str]) -> tuple[Integers, Floats]:
    """Return every form of the row's weightiest words, with the weight of meeting each."""
    vocabulary, text = index.vocabulary, index.corpus.text(row)
    is_keyword = np.zeros(len(vocabulary), bool)
    is_keyword[keywords(index, text, stop_words)] = True
    places = np.flatnonzero(is_keyword[text])
    families, firsts, counts = np.unique(
        vocabulary.families[text[places]], return_index=True, return_counts=True
    )
    frequencies = index.family_frequencies[families]
    burstiness = (index.family_totals[families] + 2.6) / (frequencies + 2)
    general = index.rarities(families) * burstiness * frequencies
    general /= frequencies + len(index.corpus) / 100
    own = (
        general * _BY_COUNT.take(counts, mode="clip") * _BY_PLACE.take(places[firsts], mode="clip")
    )
    chosen = best_first(own * (frequencies > 1), _THEME_WORDS)
    chosen = chosen[: frequencies[chosen].cumsum().searchsorted(_MOST_ENTRIES) + 1]
    forms, owners = vocabulary.by_key("stem", (stem(vocabulary.terms[n]) for n in families[chosen]))
    return forms, (own * general)[chosen][owners]


def _without_copies(index: Index, source: int, ranked: Integers, limit: int) -> list[int]:
    retellings, kept = Retellings(index), [source]
    for start in range(0, len(ranked), _BATCH):
        rows = kept + ranked[start : start + _BATCH].tolist()
        is_copy = retellings.among_themselves(rows)
        is_covered = np.logical_or.reduce(is_copy[: len(kept)])
        for place in range(len(kept), len(rows)):
            if not is_covered[place]:
                kept.append(rows[place])
                is_covered |= is_copy[place]
        if len(kept) > limit:
            break
    return kept[1 : limit + 1]
