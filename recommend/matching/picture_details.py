"""Tells a copy of a picture from the same template with another caption, without reading either.

The two are aligned to within a pixel by the method of Lucas and Kanade, and reduced to their fine
detail. With a and b that detail, and means taken over a small window, a place has changed where

    mean((a - b)²) / (mean(a² + b²) + noise) > 1/2.

The ratio is near 0 for a copy, whatever its colours, and near 1 where either has other letters.
"""

from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter, minimum_filter, uniform_filter

from recommend.matching.arrays import Floats, Mask

# The side of a square with as many pixels as are compared, in each round.
SIDES = (56, 112, 200)
STEPS = 4
WINDOW = 9
NOISE = 120
CHANGED = 0.5
# Watermarks go at the sides, and captions across the middle.
MARGIN, MARGIN_WEIGHT = 0.15, 0.3


class Differences(NamedTuple):
    """Areas are shares of the part that both pictures show."""

    changed: float
    # The area with detail that is the same in both.
    alike: float
    # The area with detail that only the new picture shows, such as a caption bar's letters.
    added: float
    # As `Overlay.matrix`, but exact.
    matrix: Floats


def differences(new: Image.Image, stored: Image.Image, matrix: Floats) -> Differences:
    """`matrix` is that of the pictures' `Overlay`."""
    new, stored = new.convert("L"), stored.convert("L")
    # Compare no finer than the coarser picture allows.
    finest = min(_side(new), _side(stored) / abs(np.linalg.det(matrix)) ** 0.5) * 0.8
    to_stored = np.linalg.inv(matrix)
    for side in SIDES:
        fixed = _shrunk(new, min(side, finest))
        source = _shrunk(stored, min(side, finest) * abs(np.linalg.det(matrix)) ** 0.5)
        to_stored = _aligned(fixed, source, to_stored)
    moved, inside = _warped(source, to_stored, fixed.size)
    ours, theirs = _detail(np.asarray(fixed)), _detail(moved)
    shared = minimum_filter(inside, 7, mode="constant")
    if np.count_nonzero(shared) < WINDOW**2:
        return Differences(1, 0, 0, matrix)
    ours, theirs = _balanced(ours, theirs, shared)
    residue = uniform_filter((ours - theirs) ** 2 * shared, WINDOW)
    energy = uniform_filter((ours**2 + theirs**2) * shared, WINDOW)
    changed = shared & (residue > CHANGED * (energy + NOISE))
    outside = minimum_filter(~inside, 7)
    added = outside & (uniform_filter(ours**2 * outside, WINDOW) > NOISE)
    area = np.count_nonzero(shared)
    is_margin = np.abs(np.linspace(-0.5, 0.5, fixed.width)) > 0.5 - MARGIN
    weighted = changed.sum(axis=0) @ np.where(is_margin, MARGIN_WEIGHT, 1)
    alike = shared & (energy > NOISE) & (residue < CHANGED / 2 * energy)
    return Differences(
        weighted / area, alike.sum() / area, added.sum() / area, np.linalg.pinv(to_stored)
    )


def _side(picture: Image.Image) -> float:
    return float(np.sqrt(picture.width * picture.height))


def _shrunk(picture: Image.Image, side: float) -> Image.Image:
    width, height = (max(round(length * side / _side(picture)), 4) for length in picture.size)
    return picture.resize((width, height), Image.Resampling.BILINEAR).convert("F")


def _warped(source: Image.Image, matrix: Floats, size: tuple[int, int]) -> tuple[Floats, Mask]:
    """Return the source laid over a picture of this size, and where it reaches."""
    in_pixels = np.diag([*source.size, 1]) @ matrix @ np.diag([1 / size[0], 1 / size[1], 1])
    affine = in_pixels[:2].ravel().tolist()
    moved = np.asarray(
        source.transform(
            size, Image.Transform.AFFINE, affine, Image.Resampling.BICUBIC, fillcolor=-999
        )
    )
    inside = moved > -999
    return np.where(inside, moved, np.float32(128)), inside


def _detail(grey: Floats, blur: float = 0.6) -> Floats:
    smooth = gaussian_filter(grey, blur, truncate=2.5)
    detail: Floats = smooth - uniform_filter(smooth, 5)
    return detail


def _balanced(ours: Floats, theirs: Floats, shared: Mask) -> tuple[Floats, Floats]:
    """Undo a change of contrast."""
    gain = (np.abs(ours[shared]).sum() + 1) / (np.abs(theirs[shared]).sum() + 1)
    root = np.float32(np.clip(gain, 0.5, 2) ** 0.5)
    return ours / root, theirs * root


def _aligned(fixed: Image.Image, source: Image.Image, matrix: Floats) -> Floats:
    """Refine the matrix by Gauss-Newton steps that discount the places which disagree."""
    width, height = fixed.size
    target = _detail(np.asarray(fixed), 1)
    y, x = np.mgrid[0.5:height, 0.5:width].astype(np.float32)
    down, across = np.gradient(target)
    across, down, x, y = across * width, down * height, x / width, y / height
    slopes = np.stack([across * x, across * y, across, down * x, down * y, down]).reshape(6, -1)
    for _ in range(STEPS):
        moved, inside = _warped(source, matrix, fixed.size)
        errors = (_detail(moved, 1) - target).ravel()
        weighted = slopes * (minimum_filter(inside, 7).ravel() / (1 + (errors / 5) ** 2))
        step = np.linalg.lstsq(weighted @ slopes.T, weighted @ errors)[0].clip(-0.05, 0.05)
        matrix = matrix @ (np.eye(3) - np.append(step, (0, 0, 0)).reshape(3, 3))
        if np.abs(step).max() * max(fixed.size) < 0.15:
            break
    return matrix
