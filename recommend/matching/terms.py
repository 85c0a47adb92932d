"""The terms that an index holds: words and emoji, and the stems that join a word's forms."""

import re

import snowballstemmer

from recommend.matching.greeklish import is_greek, sound_key
from recommend.text import words

LONGEST_TERM = 40

# A flag is a pair of letters. Skin tones are left out, so that any hand finds every hand.
EMOJI = re.compile(
    "[\U0001f1e6-\U0001f1ff]{2}|[\u231a-\u23ff\u25aa-\u27bf\u2b05-\u2b55"
    "\U0001f000-\U0001f0ff\U0001f170-\U0001f1e5\U0001f300-\U0001f3fa\U0001f400-\U0001faff]"
)
_IRREGULAR = {
    "men": "man", "women": "woman", "children": "child", "mice": "mouse", "geese": "goose",
    "feet": "foot", "teeth": "tooth", "wives": "wife", "knives": "knife", "wolves": "wolf",
    "thieves": "thief", "elves": "elf", "calves": "calf", "loaves": "loaf", "shelves": "shelf",
    "buses": "bus", "gases": "gas", "goes": "go", "halves": "half", "people": "person",
}  # fmt: skip
_GREEK_ENDING = re.compile(r"(?<=...)(?:[ai]des|ume|ete|i?(?:[aeiou]s?|[ou]n))$")


def terms(text: str) -> list[str]:
    """Return the folded words of a text, then its emoji.

    >>> terms("Good 🐸 morning")
    ['good', 'morning', '🐸']
    """
    found = words(text)
    if found and max(map(len, found)) > LONGEST_TERM:
        found = [word[:LONGEST_TERM] for word in found]
    return found if text.isascii() else found + EMOJI.findall(text)


def stem(term: str) -> str:
    """Return what a word's forms share. It need not be a word itself.

    >>> stem("ponies") == stem("pony"), stem("γιατροσ") == stem("γιατρων")
    (True, True)
    """
    if is_greek(term):
        return greek_stem(sound_key(term))
    # A stemmer is cheap to make, and threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(_IRREGULAR.get(term, term)))


def spaced_stems(text: str) -> str:
    """Return the distinct stems of a text, each between spaces, for a database to search.

    >>> spaced_stems("Witches, and a witch")
    ' witch and a '
    """
    stems = dict.fromkeys(map(stem, dict.fromkeys(words(text))))
    return f" {' '.join(stems)} "


def greek_stem(key: str) -> str:
    """Cut the ending off a sound key. Capitals keep Greek stems apart from English ones."""
    return _GREEK_ENDING.sub("", key).upper()
