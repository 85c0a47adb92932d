"""How common a word is in English or Greek, by wordfreq. A small site cannot tell that itself."""

from collections.abc import Iterable, Iterator
from functools import cache
from zlib import crc32

import numpy as np

from recommend.matching.arrays import Floats, Integers
from recommend.text import words

LANGUAGES = ("en", "el")
# The lists end at one word in a million. Any other word is taken to be half as common.
UNLISTED = 5e-7


def listed_words() -> Iterator[tuple[str, float]]:
    """Yield each common word with its share of running text."""
    import wordfreq  # It takes 13 MB, which a process that never searches is spared.

    files = wordfreq.available_languages("small")
    for language in LANGUAGES:
        # Unlike the library's look-ups, this leaves no dictionary in memory.
        for centibels, band in enumerate(wordfreq.read_cBpack(files[language])):
            for word in words(" ".join(band)):
                yield word, wordfreq.cB_to_freq(-centibels)


def frequencies(terms: Iterable[str]) -> Floats:
    """Return each folded word's share of running text.

    >>> (frequencies(["ever", "ποτε", "parrot", "qwzx"]) > 1e-4).tolist()
    [True, True, False, False]
    """
    listed, shares = _table()
    hashes = _hashes(terms)
    places = listed.searchsorted(hashes).clip(max=len(listed) - 1)
    return np.where(listed[places] == hashes, shares[places], UNLISTED)


def is_common_word(term: str) -> bool:
    return bool(frequencies([term])[0] > UNLISTED)


@cache
def _table() -> tuple[Integers, Floats]:
    """Sorted hashes and their frequencies: under 1 MB."""
    terms, shares = zip(*listed_words(), strict=True)
    hashes, places = np.unique(_hashes(terms), return_inverse=True)
    return hashes, np.bincount(places, shares).astype(float)


def _hashes(terms: Iterable[str]) -> Integers:
    return np.fromiter(map(crc32, map(str.encode, terms)), np.uint32)
