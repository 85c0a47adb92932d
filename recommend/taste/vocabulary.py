"""Which words of a text can say something about a taste."""

from collections import Counter
from functools import lru_cache
from zlib import crc32

from recommend.matching.stopwords import STOP_WORDS
from recommend.matching.terms import stem, terms
from recommend.text import words

MOST_CHARACTERS = 2000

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
COMMON_WORDS = STOP_WORDS | set(words(_FILLERS))


def telling_words(text: str) -> list[str]:
    """The words of three letters or more in the opening of a text, as naive Bayes reads it."""
    return [word for word in words(text[:MOST_CHARACTERS]) if len(word) > 2]


def stem_counts(text: str) -> Counter[int]:
    """How often each stem or emoji occurs in the opening of a text, by its hash."""
    return Counter(map(_hashed_stem, terms(text[:MOST_CHARACTERS])))


@lru_cache(maxsize=20_000)
def _hashed_stem(term: str) -> int:
    return crc32((f"common:{term}" if term in COMMON_WORDS else stem(term)).encode())


# They hint at an item's style, and so at its appeal, but do not make two items alike.
COMMON_HASHES = sorted(map(_hashed_stem, COMMON_WORDS))
