"""The words that go with a visitor's high and low votes."""

import re
from collections.abc import Sequence

from recommend.taste.leanings import Leaning, leanings
from recommend.taste.vocabulary import COMMON_WORDS
from recommend.text import APOSTROPHES, words

LISTED = 8
SHORTEST = 3
OPENING = 500  # Characters. Long texts would cost the most, and hold every word.

_AS_WRITTEN = re.compile(rf"[\w{APOSTROPHES}]+")

Words = list[tuple[str, float]]


def favourite_words(votes: Sequence[tuple[str, int]]) -> tuple[Words, Words]:
    """From (text, vote) pairs, the loved and the hated words with the average vote of each.

    >>> favourite_words([("Η Γάτα", 9), ("γατα", 10), ("lawyer", 1), ("a lawyer", 3)])
    ([('γάτα', 9.5)], [('lawyer', 2.0)])
    """
    held = [(_listable_words(text), vote) for text, vote in votes]

    def first_text_with(word: str) -> str:
        return next(votes[place][0] for place, (found, _) in enumerate(held) if word in found)

    def listed(found: list[Leaning[str]], sign: int) -> Words:
        ranked = sorted(found[:LISTED], key=lambda each: (-sign * each.average, each.key))
        return [(_as_written(word, first_text_with(word)), average) for word, average, _ in ranked]

    loved, hated = leanings(held)
    return listed(loved, +1), listed(hated, -1)


def _listable_words(text: str) -> set[str]:
    found = set(words(_opening(text))) - COMMON_WORDS
    return {word for word in found if len(word) >= SHORTEST and not word.isdigit()}


def _opening(text: str) -> str:
    return text if len(text) <= OPENING else text[:OPENING].rpartition(" ")[0]


def _as_written(word: str, text: str) -> str:
    """With its accents and apostrophes back."""
    if word.isascii() and word in text.lower():
        return word
    spellings = (found[0].strip(APOSTROPHES) for found in _AS_WRITTEN.finditer(text))
    return next((each.lower() for each in spellings if words(each) == [word]), word)
