"""Find folded terms again in the text as it was written."""

import re
from collections.abc import Iterator, Set
from functools import lru_cache
from typing import NamedTuple

from recommend.matching.terms import EMOJI, LONGEST_TERM
from recommend.text import APOSTROPHES, words

_LEAD_IN = 60
_WRITTEN = re.compile(
    rf"[^\W_]+(?:[{APOSTROPHES}\u00ad\u0300-\u036f]+[^\W_]+)*[\u0300-\u036f]*"
    rf"|(?:{EMOJI.pattern})[\ufe0f\U0001f3fb-\U0001f3ff]?"
)


class Piece(NamedTuple):
    text: str
    is_match: bool = False


def highlight(text: str, terms: Set[str], width: int | None = None) -> list[Piece]:
    """Split a text into matches and the rest; with `width`, only around the first match.

    >>> highlight("Ο Τοτός γελά", {"τοτοσ"})[1]
    Piece(text='Τοτός', is_match=True)
    """
    text = " ".join(text.split())
    if width is not None and len(text) > width:
        text = _around(text, _first_match(text, terms), width)
    pieces, done = [], 0
    for found in _matches(text, terms):
        pieces += [Piece(text[done : found.start()]), Piece(found[0], is_match=True)]
        done = found.end()
    return [piece for piece in (*pieces, Piece(text[done:])) if piece.text]


def as_written(text: str, terms: list[str]) -> list[str]:
    """Give folded terms their accents back, and drop those that the text lacks."""
    lowered = text.lower()
    written = {term: term for term in terms if term.isascii() and term in lowered}
    if not text.isascii() and (others := set(terms) - written.keys()):
        written |= {_term(found[0]): found[0].lower() for found in _matches(text, others)}
    return [written[term] for term in terms if term in written]


def _matches(text: str, terms: Set[str]) -> Iterator[re.Match[str]]:
    """The regular expression is slow, so it reads only the stretches that hold a term."""
    start = 0
    for stretch in text.split(" "):
        end = start + len(stretch)
        if not terms.isdisjoint(_terms_in(stretch)):
            written = _WRITTEN.finditer(text, start, end)
            yield from (found for found in written if _term(found[0]) in terms)
        start = end + 1


def _first_match(text: str, terms: Set[str]) -> int:
    return next((found.start() for found in _matches(text, terms)), 0)


@lru_cache(maxsize=20_000)
def _terms_in(stretch: str) -> tuple[str, ...]:
    return tuple(map(_term, _WRITTEN.findall(stretch)))


def _term(written: str) -> str:
    emoji = EMOJI.match(written)
    return emoji[0] if emoji else "".join(words(written))[:LONGEST_TERM]


def _around(text: str, place: int, width: int) -> str:
    start = max(0, min(place - _LEAD_IN, len(text) - width))
    excerpt = text[start : start + width]
    if start:
        excerpt = "…" + excerpt[excerpt.find(" ", 0, place - start) + 1 :]
    if start + width < len(text):
        excerpt = excerpt.rsplit(" ", 1)[0] + "…"
    return excerpt
