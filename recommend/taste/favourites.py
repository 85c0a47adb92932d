"""The words that go with a visitor's high and low votes."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain

from recommend.matching.stopwords import STOP_WORDS
from recommend.text import APOSTROPHES, words

LISTED = 8
SHORTEST = 3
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
    held = [(set(words(_opening(text))) - _UNLISTED, vote) for text, vote in votes]
    counts = Counter(chain.from_iterable(found for found, _ in held))
    shared = {word for word, count in counts.items() if count > 1 and _can_be_listed(word)}
    sums = dict.fromkeys(shared, 0)
    for found, vote in held:
        for word in found & shared:
            sums[word] += vote
    average = sum(vote for _, vote in votes) / max(len(votes), 1)
    leanings = sorted(
        ((total - average * counts[word]) / (counts[word] + DOUBT), word)
        for word, total in sums.items()
    )

    def first_text_with(word: str) -> str:
        return next(votes[place][0] for place, (found, _) in enumerate(held) if word in found)

    def listed(ranked: list[tuple[float, str]], sign: int) -> Words:
        found = [
            (_as_written(word, first_text_with(word)), sums[word] / counts[word])
            for leaning, word in ranked[:LISTED]
            if sign * leaning > NOTICEABLE
        ]
        return sorted(found, key=lambda pair: -sign * pair[1])

    return listed(leanings[::-1], +1), listed(leanings, -1)


def _can_be_listed(word: str) -> bool:
    return len(word) >= SHORTEST and not word.isdigit()


def _opening(text: str) -> str:
    return text if len(text) <= OPENING else text[:OPENING].rpartition(" ")[0]


def _as_written(word: str, text: str) -> str:
    """With its accents and apostrophes back."""
    if word.isascii() and word in text.lower():
        return word
    spellings = (found[0].strip(APOSTROPHES) for found in _AS_WRITTEN.finditer(text))
    return next((each.lower() for each in spellings if words(each) == [word]), word)
