"""The words that go with a visitor's high and low votes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from recommend.matching.stopwords import STOP_WORDS
from recommend.taste.traits import telling_words
from recommend.text import APOSTROPHES, words

LISTED = 8
# A word starts as if it had been in this many items with the visitor's average vote.
DOUBT = 3
NOTICEABLE = 0.5
OPENING = 500  # Characters. Long texts would cost the most, and hold every word.

# Worth searching for, so not stop words, but nobody's taste is for them.
_FILLERS = """
another any anything ask asked asks away back came can't come comes didn't doesn't don't down each
even ever every everything few first four get gets give gives go goes going got he's i'd i'll i'm
i've isn't know let like look looks made make makes many might more most much must never next
nothing now once one only other own put really replied replies same say see she's should something
still take takes tell tells that's there's thing think three through told took two want way well
went what's won't you're you've
ακόμα ακόμη άλλη άλλο άλλος απαντά απαντάει αυτές αυτοί δύο εδώ είμαι είπε είσαι είχε έναν ενός
εμείς εσείς έτσι έχεις έχω κάνει κάνω κάτι λοιπόν μετά μόνο ναι όλα όλοι όχι πάλι πια πιο πολύ
πριν ρωτάει τίποτα τότε τρεις τρία τώρα
"""
_UNLISTED = STOP_WORDS | set(words(_FILLERS))
_AS_WRITTEN = re.compile(rf"[\w{APOSTROPHES}]+")

Words = list[tuple[str, float]]


def favourite_words(votes: Sequence[tuple[str, int]]) -> tuple[Words, Words]:
    """From (text, vote) pairs, the loved and the hated words with the average vote of each.

    >>> favourite_words([("Η Γάτα", 9), ("γατα", 10), ("lawyer", 1), ("a lawyer", 3)])
    ([('γάτα', 9.5)], [('lawyer', 2.0)])
    """
    holders: defaultdict[str, list[tuple[str, int]]] = defaultdict(list)
    for pair in votes:
        for word in set(telling_words(_opening(pair[0]))) - _UNLISTED:
            holders[word].append(pair)
    average = sum(vote for _, vote in votes) / max(len(votes), 1)
    leanings = sorted(
        (sum([vote - average for _, vote in pairs]) / (len(pairs) + DOUBT), word)
        for word, pairs in holders.items()
        if len(pairs) > 1 and not word.isdigit()
    )

    def listed(ranked: list[tuple[float, str]], sign: int) -> Words:
        found = [
            (_as_written(word, holders[word][0][0]), fmean(vote for _, vote in holders[word]))
            for leaning, word in ranked[:LISTED]
            if sign * leaning > NOTICEABLE
        ]
        return sorted(found, key=lambda pair: -sign * pair[1])

    return listed(leanings[::-1], +1), listed(leanings, -1)


def _opening(text: str) -> str:
    return text if len(text) <= OPENING else text[:OPENING].rpartition(" ")[0]


def _as_written(word: str, text: str) -> str:
    """With its accents and apostrophes back."""
    if word.isascii() and word in text.lower():
        return word
    spellings = (found[0].strip(APOSTROPHES) for found in _AS_WRITTEN.finditer(text))
    return next((each.lower() for each in spellings if words(each) == [word]), word)
