"""A picture's signature, and the second, closer comparison that confirms a matching hash.

The two pictures are laid over each other as exactly as a shift and a stretch allow. Their
likeness is then the correlation of their edges wherever they overlap, which colour, brightness
and compression hardly change.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from recommend.matching.arrays import Floats
from recommend.matching.picture_hashes import MIDDLE, SIDE, Candidate, Pose, Span, middle_hashes

# From the second likeness on, it is worth comparing the details.
SAME_PICTURE, PERHAPS_SAME = 0.6, 0.35
CANDIDATES = 4
_ROUGH_SIDE, _FINE_SIDE = 20, 40
# How far a window's ends may move, and the fit below which to give up.
_ROUNDS = ((0.025, 0.25), (0.015, 0.35), (0.007, 0.4))
_NUDGES = np.array([(start, end) for start in (0, -1, 1) for end in (0, -1, 1)])


@dataclass(frozen=True)
class Signature:
    """The picture in grey, squeezed into a small square."""

    pixels: bytes

    @classmethod
    def of(cls, picture: Image.Image) -> "Signature":
        """The picture must be upright and opaque."""
        small = picture.convert("L").resize((SIDE, SIDE), Image.Resampling.HAMMING, reducing_gap=3)
        return cls(small.tobytes())

    @cached_property
    def grey(self) -> NDArray[np.uint8]:
        return np.frombuffer(self.pixels, np.uint8).reshape(SIDE, SIDE)

    @property
    def hashes(self) -> bytes:
        return middle_hashes(self.grey)


class Overlay(NamedTuple):
    # Up to 1 for the same picture or template, and about 0 for unrelated ones.
    likeness: float
    # Takes a point (x, y, 1) of the stored picture to the new one. Each is a unit square.
    matrix: Floats


def overlay(new: Signature, stored: Signature, candidate: Candidate) -> Overlay:
    moving = candidate.pose.of_new(new.grey).astype(np.float32)
    fixed = candidate.pose.of_stored(stored.grey).astype(np.float32)
    across, down = np.array(candidate.across), np.array(candidate.down)
    middle = _view(fixed, MIDDLE, MIDDLE, _ROUGH_SIDE)
    for step, worth_refining in _ROUNDS:
        down, _ = _best_nudge(_rows(moving.T, across, _ROUGH_SIDE).T, down, step, middle)
        across, fit = _best_nudge(_rows(moving, down, _ROUGH_SIDE).T, across, step, middle.T)
        if fit < worth_refining:
            return Overlay(0, np.eye(3))
    (new_across, stored_across), (new_down, stored_down) = _overlap(across), _overlap(down)
    ours = _edges(_view(moving, new_across, new_down, _FINE_SIDE))
    theirs = _edges(_view(fixed, stored_across, stored_down, _FINE_SIDE))
    likeness = ours @ theirs / np.sqrt((ours @ ours) * (theirs @ theirs) + 1e-6)
    return Overlay(min(float(likeness), 1), _matrix(across, down, candidate.pose))


def _matrix(across: Floats, down: Floats, pose: Pose) -> Floats:
    """Flip, move into the window, and undo the tilt or the transposition, all about the centre."""
    windows = np.array([across, down])
    scales = np.diff(windows).ravel() / (MIDDLE[1] - MIDDLE[0])
    placing = np.diag([*np.where([pose.mirrored, pose.upside_down], -scales, scales), 1])
    placing[:2, 2] = windows.mean(axis=1) - 0.5
    cos, sin = np.cos(np.radians(pose.tilt)), np.sin(np.radians(pose.tilt))
    turning = np.array([[cos, -sin, 0.5], [sin, cos, 0.5], [0, 0, 1]])
    centring = np.array([[1, 0, -0.5], [0, 1, -0.5], [0, 0, 1]])
    matrix: Floats = turning @ placing @ centring
    return matrix[[1, 0, 2]] if pose.transposed else matrix


def _rows(grey: Floats, windows: Floats | Span, count: int) -> Floats:
    """Average the rows inside each window into `count` rows."""
    bounds = np.asarray(windows, np.float32)
    start, end = bounds[..., :1], bounds[..., 1:]
    edges = (start + (end - start) * np.arange(count + 1, dtype=np.float32) / count) * len(grey)
    covered = (edges[..., None] - np.arange(len(grey), dtype=np.float32)).clip(0, 1)
    shares = covered[..., 1:, :] - covered[..., :-1, :] + 1e-9
    rows: Floats = shares @ grey / shares.sum(axis=-1, keepdims=True)
    return rows


def _view(grey: Floats, across: Span, down: Span, side: int) -> Floats:
    return _rows(_rows(grey.T, across, side).T, down, side)


def _best_nudge(grey: Floats, window: Floats, step: float, target: Floats) -> tuple[Floats, float]:
    """Move the window's ends to where its rows change most like those of the target."""
    windows = window + step * _NUDGES
    views = _rows(grey, windows, len(target))
    slopes = (views[:, 1:] - views[:, :-1]).reshape(len(windows), -1)
    wanted = (target[1:] - target[:-1]).ravel()
    fits = slopes @ wanted / np.sqrt((slopes * slopes).sum(axis=1) * (wanted @ wanted) + 1e-6)
    return windows[fits.argmax()], float(fits.max())


def _overlap(window: Floats) -> tuple[Span, Span]:
    """Return what both pictures show, measured in the new one and in the stored one."""
    scale = (window[1] - window[0]) / (MIDDLE[1] - MIDDLE[0])
    origin = window[0] - MIDDLE[0] * scale
    margin = 0.02  # Leaves out the edge of a frame.
    start, end = max(origin, 0) + margin, min(origin + scale, 1) - margin
    return (start, end), ((start - origin) / scale, (end - origin) / scale)


def _edges(grey: Floats) -> Floats:
    slopes = np.append(grey[1:] - grey[:-1], grey[:, 1:] - grey[:, :-1])
    # Softened, so that a few strong lines, such as a comic's panels, do not decide alone.
    softened: Floats = slopes / np.sqrt(np.abs(slopes) + 2)
    return softened
