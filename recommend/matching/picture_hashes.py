"""Hashes that find a picture again after it was cropped, framed, turned or recoloured.

A stored picture keeps hashes of its middle: the signs of the 8 x 8 lowest cosine frequencies.
Wherever an edit has moved that middle, some window of the new picture lies on it, so the new
picture is hashed through a few thousand windows at once, as two matrix products. Hashes are
filed under each of their four quarters, so a look-up reads only those that share one.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from recommend.matching.arrays import Floats, Integers, spans

SIDE = 64
MIDDLE = (0.2, 0.8)
MOST_DIFFERING_BITS = 12
_MOST_PER_QUARTER = 32
_VERY_CLOSE_BITS, _MOST_VERY_CLOSE = 4, 24

Hashes = NDArray[np.uint64]
Span = tuple[float, float]

# Where the middle lies along one axis, in fortieths of the new picture.
_CROPPED = {(start, end) for start in range(0, 11, 2) for end in range(30, 41, 2)}
_CAPTIONED = {(start, start + width) for start in range(6, 17, 2) for width in (18, 20, 22)}
_FRAMED = {(start, 40 - start) for start in range(7, 14)}
WINDOWS = (
    np.array(sorted(w for w in _CROPPED | _CAPTIONED | _FRAMED if w[1] <= 34 or w[0] <= 10)) / 40
)


class Pose(NamedTuple):
    """How to lay two pictures alike: the new one is transposed or tilted, the stored flipped."""

    transposed: bool = False
    tilt: int = 0  # Degrees, anticlockwise.
    mirrored: bool = False
    upside_down: bool = False

    def of_new(self, grey: NDArray[np.uint8]) -> NDArray[np.uint8]:
        if self.tilt:
            picture = Image.fromarray(grey)
            fill = int(grey.mean())
            return np.asarray(picture.rotate(self.tilt, Image.Resampling.BILINEAR, fillcolor=fill))
        return grey.T if self.transposed else grey

    def of_stored(self, grey: NDArray[np.uint8]) -> NDArray[np.uint8]:
        return grey[:: -1 if self.upside_down else 1, :: -1 if self.mirrored else 1]


# Every quarter turn and reflection, and a slight tilt either way.
_FLIPS = [(mirrored, upside_down) for upside_down in (False, True) for mirrored in (False, True)]
POSES = [
    *(Pose(transposed, 0, *flips) for transposed in (False, True) for flips in _FLIPS),
    Pose(tilt=-5),
    Pose(tilt=5),
]


class Candidate(NamedTuple):
    """A stored picture whose middle may lie in this window of the new one."""

    id: int
    across: Span
    down: Span
    pose: Pose


def _cosines(windows: Floats) -> Floats:
    """Return eight rows for each window, tapered so that a small shift changes little."""
    starts, ends = windows[:, :1, None], windows[:, 1:, None]
    place = (((np.arange(SIDE) + 0.5) / SIDE - starts) / (ends - starts)).clip(0, 1)
    taper = np.sqrt(np.sin(np.pi * place))
    waves = taper * np.cos(np.pi * place * np.arange(8)[:, None])
    waves[:, 1:] -= taper * (waves[:, 1:].sum(axis=2) / taper.sum(axis=2))[..., None]
    cosines: Floats = waves.astype(np.float32)
    return cosines


_ALL_WINDOWS, _THE_MIDDLE = _cosines(WINDOWS), _cosines(MIDDLE + np.array([(0, 0), (0.017, 0.017)]))
# A flip turns the sign of every odd frequency along it.
_MIRROR, _UPSIDE_DOWN = 0xAAAA_AAAA_AAAA_AAAA, 0x00FF_FF00_00FF_FF00
_QUARTERS = np.arange(4) << 16


def _hash_windows(grey: NDArray[np.uint8], cosines: Floats) -> Hashes:
    count, rows = len(cosines), cosines.reshape(-1, SIDE)
    signs = rows @ (grey - np.float32(grey.mean())) @ rows.T > 0
    signs[::8, ::8] = False  # Mere brightness.
    octets = np.packbits(signs, bitorder="little").reshape(count, 8, count)
    # Pair low with high frequencies, so that the quarters are equally reliable.
    paired = octets[:, [0, 7, 1, 6, 2, 5, 3, 4]].transpose(0, 2, 1)
    return np.ascontiguousarray(paired).view("<u8").ravel()


def middle_hashes(grey: NDArray[np.uint8]) -> bytes:
    """Return what to store: the middle's hash, and three more from slightly beside it."""
    return _hash_windows(grey, _THE_MIDDLE).tobytes()


def _hash_poses(grey: NDArray[np.uint8]) -> Hashes:
    """Hash every window in every pose."""
    unflipped = {Pose(pose.transposed, pose.tilt) for pose in POSES}
    hashes = {pose: _hash_windows(pose.of_new(grey), _ALL_WINDOWS) for pose in unflipped}
    return np.concatenate(
        [
            hashes[Pose(transposed, tilt)]
            ^ np.uint64(_MIRROR * mirrored ^ _UPSIDE_DOWN * upside_down)
            for transposed, tilt, mirrored, upside_down in POSES
        ]
    )


def _quarters(hashes: Hashes) -> Integers:
    numbered: Integers = (hashes.view("<u2").reshape(-1, 4) + _QUARTERS).ravel()
    return numbered


@dataclass(frozen=True)
class HashIndex:
    """Never changes, so readers need no lock. A picture has one row for each of its hashes."""

    ids: Integers = field(default_factory=lambda: np.empty(0, np.int64))
    hashes: Hashes = field(default_factory=lambda: np.empty(0, np.uint64))

    def updated(self, added: Mapping[int, bytes], removed: Iterable[int] = ()) -> "HashIndex":
        """Add or replace pictures' `middle_hashes` by id, and drop the removed ids."""
        kept = ~np.isin(self.ids, [*added, *removed])
        if kept.all() and not added:
            return self
        ids = np.fromiter(added, np.int64).repeat(len(_THE_MIDDLE) ** 2)
        hashes = np.frombuffer(b"".join(added.values()), "<u8")
        index = HashIndex(np.append(self.ids[kept], ids), np.append(self.hashes[kept], hashes))
        _ = index._filed  # Now, so that the next look-up need not wait.
        return index

    @cached_property
    def _filed(self) -> tuple[Integers, Integers, Hashes]:
        quarters = _quarters(self.hashes)
        rows = np.sort(quarters << 32 | np.arange(len(quarters)) // 4) & 0xFFFFFFFF
        starts = np.append(0, np.bincount(quarters, minlength=4 << 16).cumsum())
        return starts.astype(np.int32), rows, self.hashes[rows]

    def candidates(
        self, grey: NDArray[np.uint8], limit: int, before: int | None = None
    ) -> list[Candidate]:
        """Return the pictures with the closest hashes, each with its best window.

        Past `limit` come those that are very close, since a template's captions all hash alike.
        """
        asked = _hash_poses(grey)
        starts, rows, filed_hashes = self._filed
        quarters = _quarters(asked)
        firsts = starts[quarters]
        lengths = np.minimum(starts[quarters + 1] - firsts, _MOST_PER_QUARTER)
        used = np.flatnonzero(lengths)
        entries, views = spans(firsts[used], lengths[used]), (used // 4).repeat(lengths[used])
        distances = np.bitwise_count(filed_hashes[entries] ^ asked[views])

        close = np.flatnonzero(distances <= MOST_DIFFERING_BITS)
        if before is not None:
            close = close[self.ids[rows[entries[close]]] < before]
        ids = self.ids[rows[entries[close]]]
        order = np.lexsort((ids, distances[close]))
        best = order[np.sort(np.unique(ids[order], return_index=True)[1])]
        very_close = np.count_nonzero(distances[close[best]] <= _VERY_CLOSE_BITS)
        best = best[: max(limit, min(very_close, _MOST_VERY_CLOSE))]
        return [_candidate(int(ids[place]), int(views[close[place]])) for place in best]


def _candidate(picture_id: int, view: int) -> Candidate:
    pose, down, across = np.unravel_index(view, (len(POSES), len(WINDOWS), len(WINDOWS)))
    return Candidate(picture_id, tuple(WINDOWS[across]), tuple(WINDOWS[down]), POSES[pose])
