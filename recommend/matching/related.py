"""The default "related": documents on the same theme, without retellings of the same joke.

The likeness is on one scale for every pair. That of two texts is about the chance that an editor
would put them in one category, and `benchmarks/search/themes.py` checks that it is.

A word's weight in a document is

    (1 + ln count) * (1 + 30 / (6 + place)) * rarity * burstiness * df / (df + max(N / 50, 3))

Early words set the scene. Burstiness, a word's mean count where it occurs, tells subjects
(lawyer) from filler (suddenly). The last factor mutes words too rare to name a theme. With s the
product of two documents' weights, each divided by the square root of its length plus 20, their
words' likeness is w = s / (s + 10). With a sentence encoder, the texts' likeness is a logistic
function of 0.4 w plus the cosine of their meanings. A shared topic then closes up to half of what
is left to 1, and the likeness of a document outside the topic counts for less.
"""

from collections.abc import Sequence, Set
from typing import NamedTuple

import numpy as np

from recommend.matching.arrays import Floats, Integers, Mask, best_first
from recommend.matching.index import Index
from recommend.matching.language import frequencies
from recommend.matching.meanings import Meanings, unit
from recommend.matching.postings import LAST_PLACE, Occurrences
from recommend.matching.retold import Retellings
from recommend.matching.stopwords import STOP_WORDS
from recommend.matching.terms import stem

SHORTEST_WORD = 3
LEAST_LIKENESS = 0.1
_EVEN_CHANCE, _EVEN_CHANCE_WITH_MEANING, _STEEPNESS = 10, 0.78, 4.5
_WORDS_WEIGHT, _NEIGHBOURS_WEIGHT, _DOCUMENTS_PER_NEIGHBOUR, _MOST_NEIGHBOURS = 0.4, 3, 40, 50
_LENGTH_WEIGHT = 0.033
_SAME_TOPIC, _OTHER_TOPIC, _SAME_GROUP = 0.5, 0.6, 1.001
# The language counts as much as this many documents of this many words.
_PRIOR_DOCUMENTS, _PRIOR_LENGTH = 2000, 60
_RAREST_SHARE = 1 / 600
# A word that makes up more of the language than this is not rare, whatever else a text holds.
_RARE_FREQUENCY = 1e-4
_THEME_WORDS, _MOST_ENTRIES, _SHOWN_WORDS = 24, 40_000, 5
_LEAST_SHOWN = 0.6  # A word that adds less to the product is no reason to give.
_BATCH, _MOST_BATCHES = 15, 10
_BY_COUNT = 1 + np.log(np.arange(256).clip(min=1))
_BY_PLACE = 1 + 30 / (6 + np.arange(LAST_PLACE + 1))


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
    topics: Sequence[Integers] = (),
    meanings: Meanings | None = None,
) -> list[Match]:
    """Return the documents that are alike enough, each with its likeness from 0 to 1.

    `topics` has the ids of the documents under each topic, from the top one down to the row's.
    """
    corpus = index.corpus
    forms, weights = _theme(index, row, stop_words)
    found = index.find(forms)
    shares = weights[found.asked] * _BY_COUNT[found.counts] * _BY_PLACE[found.places]
    sizes = np.sqrt(corpus.lengths + 20)
    products = np.bincount(found.rows, shares, len(corpus)) / (sizes * sizes[row])
    scores = products / (products + _EVEN_CHANCE)
    if meanings and int(corpus.ids[row]) in meanings:
        scores = _with_meanings(index, row, scores, meanings)
    if topics:
        scores = _with_topics(index, scores, topics)
    scores *= index.allowed(among) & (scores >= LEAST_LIKENESS)
    scores[row] = 0
    # Of equals, those of the same sort come first.
    ranks = np.where(corpus.groups == corpus.groups[row], _SAME_GROUP * scores, scores)
    rows = _without_copies(index, row, best_first(ranks, _BATCH * _MOST_BATCHES), limit)
    telling = shares >= _LEAST_SHOWN * sizes[found.rows] * sizes[row]
    words = matched_words(index, rows, forms, found, shares * telling)
    return [Match(int(corpus.ids[other]), float(scores[other]), words[other]) for other in rows]


def rarest_words(
    index: Index, row: int, stop_words: Set[str] = STOP_WORDS, limit: int = 6
) -> list[str]:
    """Return the row's words that are rarest in the language, preferring those that others have."""
    numbers = keywords(index, index.corpus.text(row), stop_words)
    _, firsts = np.unique(index.vocabulary.families[numbers], return_index=True)
    numbers = numbers[np.sort(firsts)]
    in_language = _language_frequencies(index, numbers)
    order = np.lexsort((in_language, index.family_frequencies[numbers] <= 1))
    rare = order[in_language[order] < _RARE_FREQUENCY][:limit]
    rarest_first = rare[in_language[rare].argsort(kind="stable")]
    return [index.vocabulary.terms[number] for number in numbers[rarest_first]]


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
    holders = index.family_frequencies[families]
    burstiness = (index.family_totals[families] + 2.6) / (holders + 2)
    usual = max(len(index.corpus) / 50, 3)
    general = _rarities(index, families) * burstiness * holders / (holders + usual)
    own = (
        general * _BY_COUNT.take(counts, mode="clip") * _BY_PLACE.take(places[firsts], mode="clip")
    )
    chosen = best_first(own * (holders > 1), _THEME_WORDS)
    chosen = chosen[: holders[chosen].cumsum().searchsorted(_MOST_ENTRIES) + 1]
    forms, owners = _forms(index, families[chosen])
    return forms, (own * general)[chosen][owners]


def _rarities(index: Index, terms: Integers) -> Floats:
    """idf, times a factor that falls from 1 to 0 as the language's frequency rises to 1%."""
    in_language = _language_frequencies(index, terms)
    idf = -np.log(_document_shares(index, terms, in_language).clip(min=_RAREST_SHARE))
    return np.asarray(idf * (np.log10(0.01 / in_language) / 2.7).clip(0, 1))


def _document_shares(index: Index, terms: Integers, in_language: Floats) -> Floats:
    """The share of documents that would hold each word, were the collection larger."""
    expected = _PRIOR_DOCUMENTS * -np.expm1(-_PRIOR_LENGTH * in_language)
    holders: Floats = index.family_frequencies[terms] + expected
    return holders / (len(index.corpus) + _PRIOR_DOCUMENTS)


def _language_frequencies(index: Index, terms: Integers) -> Floats:
    """Of all the forms of each word that the index has."""
    forms, owners = _forms(index, terms)
    spellings = map(index.vocabulary.terms.__getitem__, forms.tolist())
    return np.bincount(owners, frequencies(spellings), len(terms)).astype(float)


def _forms(index: Index, terms: Integers) -> tuple[Integers, Integers]:
    """Return the terms with these terms' stems, and for each the position of its own."""
    vocabulary = index.vocabulary
    return vocabulary.by_key("stem", (stem(vocabulary.terms[term]) for term in terms.tolist()))


def _with_meanings(index: Index, row: int, likenesses: Floats, meanings: Meanings) -> Floats:
    """The row's nearest neighbours show its theme better than its own vector alone (Rocchio)."""
    ids = index.corpus.ids
    cosines = meanings.cosines(int(ids[row]), ids)
    count = min(len(index) // _DOCUMENTS_PER_NEIGHBOUR, _MOST_NEIGHBOURS) + 1
    nearest = best_first((_WORDS_WEIGHT * likenesses + cosines) * index.alive, count)
    own, *neighbours = meanings.directions(meanings.stored(ids[[row, *nearest]]))
    theme = unit(own + _NEIGHBOURS_WEIGHT * np.sum(neighbours, axis=0) / count)
    evidence = _WORDS_WEIGHT * likenesses + np.maximum(cosines, meanings.cosines_with(theme, ids))
    # The encoder does not tell a one-liner from a long story, though readers do.
    lengths = index.corpus.lengths + 10
    evidence -= _LENGTH_WEIGHT * np.abs(np.log(lengths / lengths[row]))
    return np.asarray(1 / (1 + np.exp(_STEEPNESS * (_EVEN_CHANCE_WITH_MEANING - evidence))))


def _with_topics(index: Index, likenesses: Floats, topics: Sequence[Integers]) -> Floats:
    """A topic counts for less the higher up it is, and the more of the collection it holds."""
    shared = np.zeros(len(likenesses))
    for depth, ids in enumerate(topics, 1):
        narrowness = max(1 - len(ids) / len(index), 1e-6)
        shared[np.isin(index.corpus.ids, ids)] = _SAME_TOPIC * narrowness * depth / len(topics)
    return np.where(shared > 0, shared + (1 - shared) * likenesses, _OTHER_TOPIC * likenesses)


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
