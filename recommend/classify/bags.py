"""Documents as bags of hashed terms, made with array operations alone.

A term is a word or a pair of neighbouring words, known by a 32-bit key. No dictionary is needed to
read a document, so every process reads it alike and a classifier can meet new words at any time.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from recommend.text import words

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]
Keys = NDArray[np.uint32]

LONGEST_TEXT = 100_000  # Characters. What follows says nothing new about the topic.
_BATCH = 256  # Documents: few enough for their arrays to stay in the processor's cache.
_PLACE_BITS = 12
_LAST_PLACE = (1 << _PLACE_BITS) - 1
_SPACE = ord(" ")
_SMALL_LETTERS = bytes(
    ord(chr(code).lower()) if code < 128 and chr(code).isalnum() else _SPACE for code in range(256)
)
_GREEK_ENDING = re.compile(r"(?<=[α-ω]{3})[αεηιουω]+[σν]?\b")
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
_ODD = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93], np.uint64)


@dataclass
class Bags:
    """Document d holds the terms `keys[starts[d]:starts[d + 1]]`, each once, with their counts."""

    keys: Keys
    counts: Floats
    starts: Integers

    def __len__(self) -> int:
        return len(self.starts) - 1

    @property
    def sizes(self) -> Integers:
        return np.diff(self.starts)

    def take(self, documents: Integers | Sequence[int]) -> "Bags":
        firsts = self.starts[:-1][documents]
        sizes = self.starts[1:][documents] - firsts
        starts = _starts(sizes)
        places = np.repeat(firsts - starts[:-1], sizes) + np.arange(starts[-1])
        return Bags(self.keys[places], self.counts[places], starts)


@dataclass(frozen=True)
class Reader:
    """Turns texts into bags.

    A word at position p counts 1 + lead / (4 + p), since titles and openings say most about a
    topic. The first `paired` words also form pairs with the word that follows. With
    `singular`, a word of four letters or more loses a final s.
    """

    lead: float = 20.0
    paired: int = 16
    singular: bool = False

    def read(self, texts: Iterable[str]) -> Bags:
        """
        >>> bags = Reader(lead=0, paired=0).read(["Cat, cat and CAT", ""])
        >>> sorted(bags.counts.tolist()), bags.sizes.tolist()
        ([1.0, 3.0], [2, 0])
        """
        spelled = map(self._spell, texts)
        batches = [self._read_batch(list(islice(spelled, _BATCH)))]
        while batch := list(islice(spelled, _BATCH)):
            batches.append(self._read_batch(batch))
        keys, counts, sizes = map(np.concatenate, zip(*batches, strict=True))
        return Bags(keys, counts, _starts(sizes))

    def name_words(self, text: str) -> dict[int, str]:
        """Map the keys of a text's words back to the words as they were typed."""
        typed = dict.fromkeys(re.findall(r"[^\W_]+(?:['’][^\W_]+)*", text[:LONGEST_TEXT].lower()))
        bags = self.read(typed)
        single = bags.sizes == 1
        names = [word for word, kept in zip(typed, single, strict=True) if kept]
        return dict(zip(bags.keys[bags.starts[:-1][single]].tolist(), names, strict=True))

    def _spell(self, text: str) -> bytes:
        """The text's words between spaces. Greek words lose the endings that they inflect by."""
        text = text[:LONGEST_TEXT]
        if text.isascii():  # The same words as below, without making a string of each.
            return text.encode().translate(_SMALL_LETTERS, b"'")
        return _GREEK_ENDING.sub("", " ".join(words(text))).encode()

    def _read_batch(self, texts: list[bytes]) -> tuple[Keys, Floats, Integers]:
        offsets, hashes = _hash_words(b" ".join(texts), self.singular)
        firsts = np.searchsorted(offsets, _starts([len(text) + 1 for text in texts]))
        lengths = np.diff(firsts)
        documents = np.repeat(np.arange(len(texts), dtype=np.uint64), lengths)
        places = np.arange(len(hashes)) - np.repeat(firsts[:-1], lengths)

        seconds = np.flatnonzero((places > 0) & (places <= self.paired))
        pairs = _mix(hashes[seconds - 1] * _ODD[1] + hashes[seconds])
        hashes = np.concatenate([hashes, pairs])
        documents = np.concatenate([documents, documents[seconds]])
        places = np.concatenate([np.minimum(places, _LAST_PLACE), places[seconds]])

        # One sort of (document, key, position), packed in an integer, brings repeats together.
        packed = (documents << 32 | hashes >> 32) << _PLACE_BITS | places.view(np.uint64)
        packed.sort()
        terms = packed >> _PLACE_BITS
        runs = run_starts(terms)
        worth = (1 + self.lead / (4 + np.arange(_LAST_PLACE + 1))).astype(np.float32)
        counts = np.add.reduceat(worth[(packed & _LAST_PLACE).view(np.int64)], runs)
        terms = terms[runs]
        sizes = np.bincount((terms >> 32).view(np.int64), minlength=len(texts))
        return terms.astype(np.uint32), counts, sizes


def run_starts(ordered: NDArray[np.unsignedinteger]) -> Integers:
    """Where each run of equal values begins."""
    changes = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=changes[1:])
    return np.flatnonzero(changes)


def _starts(sizes: Integers | Sequence[int]) -> Integers:
    starts = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=starts[1:])
    return starts


def _hash_words(text: bytes, singular: bool) -> tuple[Integers, NDArray[np.uint64]]:
    """Find the words between spaces; hash the length and the first, middle and last 8 bytes."""
    padded = b" " + text + b" " * 8
    codes = np.frombuffer(padded, np.uint8)
    letters = codes != _SPACE
    edges = np.flatnonzero(letters[1:] != letters[:-1])
    offsets, lengths = edges[::2], edges[1::2] - edges[::2]
    if singular:
        lengths -= (codes[edges[1::2]] == ord("s")) & (lengths > 3)
    eight_bytes = np.ndarray(len(text) + 1, "<u8", padded, offset=1, strides=(1,))
    hashes = _mix(eight_bytes[offsets] & _FIRST_BYTES[np.minimum(lengths, 8)])
    long = np.flatnonzero(lengths > 8)
    rest = lengths[long] - 8
    middle, last = eight_bytes[offsets[long] + rest // 2], eight_bytes[offsets[long] + rest]
    hashes[long] = _mix(_mix(hashes[long] + middle) + last + rest.view(np.uint64))
    return offsets, hashes


def _mix(values: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """Scramble the bits, so that the upper 32 depend on all 64."""
    mixed: NDArray[np.uint64] = values * _ODD[0]
    mixed ^= mixed >> 29
    mixed *= _ODD[2]
    return mixed
