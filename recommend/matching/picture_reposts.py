"""Decides whether a picture repeats an earlier one that has the same template."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from recommend.matching.arrays import Floats
from recommend.matching.picture_details import differences
from recommend.matching.pictures import SAME_PICTURE, Overlay
from recommend.matching.same_words import overlap, own_words

# Shares of the picture: a watermark may change this much, and a caption changes more.
MOST_CHANGED, MOST_ADDED = 0.006, 0.01
# Below this, other words are misreadings, as of a mirrored copy.
LEAST_CHANGED = 0.002
# Two plain pictures have nothing that could differ.
LEAST_ALIKE = 0.05
# A picture with fewer words is a blank template, which a caption bar makes a new joke.
LEAST_WORDS = 3
# Of the pictures with one template, only the most alike are compared closely.
MOST_COMPARED = 3


class Meme(NamedTuple):
    still: Image.Image
    # None until it has been read.
    text: str | None = None
    # Each line's left, top, right and bottom, as shares of the width and height.
    boxes: Sequence[Sequence[float]] = ()


def is_repost(new: Meme, stored: Meme, overlay: Overlay) -> bool:
    """An upload, which is unread, is judged by its pixels."""
    is_same_template = overlay.likeness >= SAME_PICTURE
    words = overlap(new.text or "", stored.text or "")
    if is_same_template and words.is_same_caption:
        return True
    changed, alike, added, matrix = differences(new.still, stored.still, overlay.matrix)
    if not is_same_template and alike < LEAST_ALIKE:
        return False
    if changed > (LEAST_CHANGED if words.is_other_caption else MOST_CHANGED):
        return False
    stored_words = len(own_words(stored.text or ""))
    says_no_more = new.text is not None and len(own_words(new.text)) <= stored_words
    keeps_the_joke = stored_words >= LEAST_WORDS and _share_kept(stored.boxes, matrix) >= 0.5
    return added <= MOST_ADDED or says_no_more or keeps_the_joke


def _share_kept(boxes: Sequence[Sequence[float]], matrix: Floats) -> float:
    """How much of the stored picture's text lies within the new one."""
    if not boxes:
        return 1
    left, top, right, bottom = np.array(boxes).T
    middles = matrix[:2] @ np.array([(left + right) / 2, (top + bottom) / 2, np.ones(len(boxes))])
    areas = (right - left) * (bottom - top) + 1e-9
    return float(areas @ ((middles > 0) & (middles < 1)).all(axis=0) / areas.sum())
