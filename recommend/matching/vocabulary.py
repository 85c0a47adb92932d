"""Every term of an index by number, and the keys under which terms count as alike."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from zlib import crc32

import jellyfish
import numpy as np

from recommend.matching.arrays import Integers, spans
from recommend.matching.greeklish import is_greek, sound_key, sound_keys, transliterate
from recommend.matching.terms import stem


def _by_sound(encode: Callable[[str], str]) -> Callable[[str], str]:
    def key(term: str) -> str:
        latin = transliterate(term)
        return (latin.isascii() and latin.isalpha() and encode(latin)) or latin

    return key


KEYS: dict[str, Callable[[str], str]] = {
    "stem": stem,
    "greek": lambda term: sound_key(term) if is_greek(term) else "",
    "greeklish": lambda term: sound_keys(term)[0] if term.isascii() else "",
    "basic": transliterate,
    "soundex": _by_sound(jellyfish.soundex),
    "metaphone": _by_sound(jellyfish.metaphone),
}


def _hashes(keys: Iterable[str]) -> Integers:
    """Put 31 bits of each key's hash in the upper half of a number."""
    return np.fromiter(map(crc32, map(str.encode, keys)), np.int64) >> 1 << 32


@dataclass(frozen=True)
class Vocabulary:
    """A key table is one sorted array of (hash of key, term number) pairs, 8 bytes a term."""

    terms: list[str] = field(default_factory=list)
    numbers: dict[str, int] = field(default_factory=dict)
    tables: dict[str, Integers] = field(
        default_factory=lambda: {kind: np.empty(0, np.int64) for kind in KEYS}
    )
    # For each term, the number of the first term with the same stem.
    families: Integers = field(default_factory=lambda: np.empty(0, np.int32))

    def __len__(self) -> int:
        return len(self.terms)

    def extended(self, new_terms: list[str]) -> "Vocabulary":
        if not new_terms:
            return self
        added = range(len(self), len(self) + len(new_terms))
        tables = {
            kind: np.sort(np.append(self.tables[kind], _hashes(map(key, new_terms)) | added))
            for kind, key in KEYS.items()
        }
        stems, members = tables["stem"] >> 32, tables["stem"].astype(np.int32)
        families = np.empty(len(members), np.int32)
        families[members] = members[np.searchsorted(stems, stems)]
        numbers = self.numbers | dict(zip(new_terms, added, strict=True))
        return Vocabulary(self.terms + new_terms, numbers, tables, families)

    def known(self, terms: Iterable[str]) -> list[int]:
        return [self.numbers[term] for term in filter(self.numbers.__contains__, terms)]

    def with_keys(self, kind: str, keys: Iterable[str]) -> list[int]:
        """Return the numbers of the terms whose key of this kind is one of these."""
        numbers: list[int] = self.by_key(kind, keys)[0].tolist()
        return numbers

    def by_key(self, kind: str, keys: Iterable[str]) -> tuple[Integers, Integers]:
        """Return the terms under these keys, and for each the position of its key."""
        table, hashes = self.tables[kind], _hashes(keys)
        starts = table.searchsorted(hashes)
        lengths = table.searchsorted(hashes | 0xFFFFFFFF) - starts
        # The empty key, whose hash is 0, is that of all the terms in the other alphabet.
        lengths[hashes == 0] = 0
        numbers = table[spans(starts, lengths)].astype(np.int32)
        return numbers, np.arange(len(hashes)).repeat(lengths)
