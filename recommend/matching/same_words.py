"""Whether two texts are the same words, when either may have been read from a picture.

A reader misspells words and runs them together, so a word counts as shared if it occurs, nearly,
anywhere in the other text's letters. What only one text has may be a crop, or a screenshot's
buttons. Only words of their own on both sides make two different jokes.
"""

import re
from typing import NamedTuple

from rapidfuzz import fuzz

from recommend.text import words

# Watermarks and handles, which change from copy to copy.
CREDITS = re.compile(r"\S*(?:@|://|www\.|\w\.(?:com|net|org|me|gr|io)\b|\b[ur]/)\S*", re.IGNORECASE)
NEARLY = 80
LONGEST = 3000
# Fewer different words than this are labels, such as "expectation, reality", and not yet a joke.
LEAST_WORDS = 5
# Letters that are not shared, for each that is: in the text with fewer of them, and in the other.
MOST_REPLACED, MOST_ADDED = 0.12, 1.0
MOST_ADDED_TO_A_CAPTION = 0.3
# In a short text every word matters, so its first letters earn no tolerance.
SHORT_LETTERS = 25


class Overlap(NamedTuple):
    shared_words: int
    shared_letters: int
    # The letters of the words that only one text has: in the text with fewer, and in the other.
    replaced: int
    added: int

    @property
    def is_same_caption(self) -> bool:
        """Enough for two pictures of one template."""
        return self.shared_letters > 0 and self._is_within(
            self.shared_letters, MOST_ADDED_TO_A_CAPTION
        )

    @property
    def is_same_joke(self) -> bool:
        """Enough by itself."""
        letters = max(self.shared_letters - SHORT_LETTERS, 0)
        return self.shared_words >= LEAST_WORDS and self._is_within(letters, MOST_ADDED)

    @property
    def is_other_caption(self) -> bool:
        return self.replaced > self.shared_letters

    @property
    def likeness(self) -> float:
        return self.shared_letters / (self.shared_letters + (self.replaced + self.added) / 2)

    def _is_within(self, letters: int, most_added: float) -> bool:
        return self.replaced <= MOST_REPLACED * letters and self.added <= most_added * letters


def own_words(text: str) -> list[str]:
    """The folded words, without credits and stray letters."""
    return [word for word in words(CREDITS.sub(" ", text[:LONGEST])) if len(word) > 1]


def overlap(one: str, other: str) -> Overlap:
    ours, theirs = own_words(one), own_words(other)
    (shared, only_ours), (also_shared, only_theirs) = _split(ours, theirs), _split(theirs, ours)
    letters = min(_letters(shared), _letters(also_shared))
    fewer, more = sorted((_letters(only_ours), _letters(only_theirs)))
    return Overlap(min(len({*shared}), len({*also_shared})), letters, fewer, more)


def _split(asked: list[str], known: list[str]) -> tuple[list[str], list[str]]:
    """Return the words that are among the known ones, and those that are not."""
    letters = "".join(known)
    found = {
        word
        for word in {*asked}
        if word in letters
        or (
            4 < len(word) <= len(letters) and fuzz.partial_ratio(word, letters, score_cutoff=NEARLY)
        )
    }
    return [word for word in asked if word in found], [word for word in asked if word not in found]


def _letters(some: list[str]) -> int:
    return sum(map(len, some))
