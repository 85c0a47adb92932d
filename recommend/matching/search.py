"""Ranked search that forgives typos, plurals, accents, Greeklish and spaces in compound words.

Documents are ordered by how many of the query's words they have; then by whether they have
them as one phrase, as typed, or in some other form; and then by BM25,

    sum over words of  sureness * idf * tf * (k + 1) / (tf + k * (1 - b + b * length / mean length))

where a word in the title counts three times.
"""

from collections.abc import Set
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from recommend.matching import spelling
from recommend.matching.arrays import Floats, Integers, Mask, best_first, spans
from recommend.matching.index import Index
from recommend.matching.language import is_common_word
from recommend.matching.stopwords import STOP_WORDS
from recommend.matching.terms import terms

MOST_WORDS = 12
SHORTEST_STOP_PHRASE = 3
_SATURATION, _LENGTH_WEIGHT, _TITLE_BONUS = 1.2, 0.6, 2
_PHRASE_CANDIDATES = 200
_MOST_FAR_CORRECTIONS = 2
_SHORTEST_PART = 3


@dataclass(frozen=True)
class Results:
    ids: list[int] = field(default_factory=list)
    total: int = 0
    terms: list[str] = field(default_factory=list)  # What to highlight.
    exact: int = 0  # How many documents have every word as typed.


class _Ranking(NamedTuple):
    """An entry for each row that has any of the words."""

    rows: Integers
    ranks: Floats
    matched: Integers  # How many of the words it has.
    exact: Integers  # How many of them as typed.


def telling_words(query: str, stop_words: Set[str] = STOP_WORDS) -> list[str]:
    """Return the words to look for. Stop words alone count only as a long enough phrase."""
    typed = terms(query)
    telling = [word for word in typed if word not in stop_words]
    if not telling and len(typed) >= SHORTEST_STOP_PHRASE:
        telling = typed
    return list(dict.fromkeys(telling))[:MOST_WORDS]


def search(
    index: Index,
    query: str,
    *,
    among: Mask | None = None,
    stop_words: Set[str] = STOP_WORDS,
    limit: int = 200,
    every_word: bool = False,
) -> Results:
    """Return the best documents for a query, out of the rows that `among` marks.

    Unless `every_word` is set, documents with only some of the words make up for a lack of better.
    """
    phrase = [part for word in terms(query) for part in _parts(index, word)]
    words = telling_words(" ".join(phrase), stop_words)
    if not words or not len(index):
        return Results()
    allowed = index.allowed(among)
    meanings = _meanings(index, words, phrase)
    # A word that means nothing here is in no document.
    ranking = _rank(index, meanings, allowed) if all(meanings) else None
    if ranking is None or not (ranking.matched == len(words)).any():
        meanings = _with_corrections(index, words, meanings, stop_words)
        ranking = _rank(index, meanings, allowed)
    rows, ranks, matched, exact = ranking

    has_all_as_typed = exact == len(words)
    phrase = phrase[: 2 * MOST_WORDS]
    if words[0] in stop_words:
        has_all_as_typed &= _has_phrase(index, phrase, rows[has_all_as_typed])[rows]
        ranks *= has_all_as_typed
    elif len(phrase) > 1:
        likeliest = rows[best_first(ranks * has_all_as_typed, _PHRASE_CANDIDATES)]
        ranks += _has_phrase(index, phrase, likeliest)[rows]
    # Documents with only some of the words would bury a few good results in thousands.
    most = matched.max(initial=0)
    ranks *= matched >= (len(words) if every_word else most - (np.sum(matched == most) < 3))
    return Results(
        ids=index.corpus.ids[rows[best_first(ranks, limit)]].tolist(),
        total=int(np.count_nonzero(ranks)),
        terms=[index.vocabulary.terms[number] for meaning in meanings for number in meaning],
        exact=int(np.count_nonzero(has_all_as_typed)),
    )


def _parts(index: Index, word: str) -> list[str]:
    """Split a word that no document has, if one writes it as two: "icecream"."""
    numbers = index.vocabulary.numbers
    if word not in numbers:
        for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
            parts = [word[:cut], word[cut:]]
            if all(part in numbers and part not in STOP_WORDS for part in parts):
                rows = index.find(np.array([numbers[parts[0]]])).rows
                if _has_phrase(index, parts, rows).any():
                    return parts
    return [word]


def _meanings(index: Index, words: list[str], phrase: list[str]) -> list[dict[int, float]]:
    """Two words in a row also mean the one that they spell together: "light house"."""
    vocabulary = index.vocabulary
    meanings = {word: spelling.meanings(word, vocabulary) for word in words}
    for pair in pairwise(phrase[: 2 * MOST_WORDS]):
        if joined := spelling.compounds(*pair, vocabulary):
            meanings |= {word: joined | meanings[word] for word in pair if word in meanings}
    return list(meanings.values())


def _with_corrections(
    index: Index, words: list[str], meanings: list[dict[int, float]], stop_words: Set[str]
) -> list[dict[int, float]]:
    vocabulary, corrected, far_tries = index.vocabulary, [], 0
    for word, meaning in zip(words, meanings, strict=True):
        if is_common_word(word):  # Whoever types "bear" does not mean "beer".
            corrected.append(meaning)
            continue
        guesses = spelling.corrections(word, vocabulary)
        if not guesses and not meaning and far_tries < _MOST_FAR_CORRECTIONS:
            guesses = spelling.far_corrections(word, vocabulary)
            far_tries += 1
        # A word that exists as typed is less likely to be a typo.
        doubt = 0.5 if word in vocabulary.numbers else 1
        kept = {n: doubt * s for n, s in guesses.items() if vocabulary.terms[n] not in stop_words}
        corrected.append(kept | meaning)
    return corrected


def _rank(index: Index, meanings: list[dict[int, float]], allowed: Mask) -> _Ranking:
    corpus = index.corpus
    scores, best = np.zeros((2, len(corpus)))
    matched, exact = np.zeros((2, len(corpus)), np.int8)
    for meaning in filter(None, meanings):
        numbers, sureness = np.array(list(meaning)), np.array(list(meaning.values()))
        asked, rows, counts, places = index.find(numbers)
        # No guess may count as rarer than the surest meaning, or misspelt texts would win.
        rarities = index.rarities(numbers)
        weights = sureness * np.minimum(rarities, rarities[sureness == sureness.max()].min())
        frequency = counts + float(_TITLE_BONUS) * (places < corpus.title_lengths[rows])
        size = 1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT / corpus.mean_length * corpus.lengths[rows]
        best[rows] = 0
        np.maximum.at(best, rows, weights[asked] * frequency / (frequency + _SATURATION * size))
        # A row with several forms of the word is listed several times, but gains only once.
        scores[rows] += best[rows]
        matched[rows] += best[rows] > 0
        # Greeklish has no one spelling, so its Greek form is as exact as it gets.
        exact[rows[sureness[asked] >= max(sureness.max(), spelling.SAME_SOUND)]] += 1
    found = np.flatnonzero((matched > 0) & allowed)
    scores, matched, exact = scores[found], matched[found], exact[found]
    ranks = scores / (1 + scores) + (exact == len(meanings)) + 3 * matched
    return _Ranking(found, ranks, matched, exact)


def _has_phrase(index: Index, phrase: list[str], rows: Integers) -> Mask:
    """Mark those of the rows that have these words one after the other."""
    corpus, numbers = index.corpus, index.vocabulary.known(phrase)
    found = np.zeros(len(corpus), bool)
    if len(numbers) < len(phrase) or not len(rows):
        return found
    places: Integers
    if len(rows) > _PHRASE_CANDIDATES:  # One pass over everything beats gathering this many.
        places = np.flatnonzero(corpus.tokens == numbers[0])
    else:
        places = spans(corpus.starts[rows], corpus.lengths[rows])
    places = places[places + len(numbers) <= len(corpus.tokens)]
    for step, number in enumerate(numbers):
        places = places[corpus.tokens[places + step] == number]
    owners = corpus.starts.searchsorted(places, side="right") - 1
    found[owners[places + len(numbers) <= corpus.starts[owners] + corpus.lengths[owners]]] = True
    return found
