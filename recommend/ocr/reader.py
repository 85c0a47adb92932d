"""Reads a picture: finds its lines, chooses each one's alphabet, and puts them in order."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from recommend.matching.arrays import Floats
from recommend.ocr import scripts
from recommend.ocr.greek import GreekRecogniser
from recommend.ocr.layout import Box, Line, Paragraph, paragraphs
from recommend.ocr.rapid import LINE_HEIGHT, Rapid

# Bound the work for a page of small print. The tallest lines are read.
MOST_LINES = 150
LONGEST_LINE = 60  # In heights.


@dataclass(frozen=True)
class Cutout:
    """A line of the picture, turned level, with what the Greek recogniser makes of it."""

    pixels: Image.Image
    box: Box
    guess: scripts.Guess


class Reader:
    def __init__(self) -> None:
        self.rapid = Rapid()
        self.greek = GreekRecogniser()

    def read(self, picture: Image.Image) -> list[Paragraph]:
        """The picture must be in RGB. The lines' boxes are in its pixels."""
        cutouts = self.cut_out(picture)
        has_greek = scripts.has_greek([cutout.guess for cutout in cutouts])
        lines = []
        for cutout in cutouts:
            if has_greek and scripts.is_greek(cutout.guess[0]):
                text = scripts.greek_text(cutout.guess)
            else:
                text = scripts.latin_text(self.rapid.read(cutout.pixels), cutout.guess)
            if text:
                lines.append(Line(text, cutout.box))
        return paragraphs(lines)

    def cut_out(self, picture: Image.Image) -> list[Cutout]:
        found = sorted(self.rapid.find_lines(picture), key=lambda corners: -min(_size(corners)))
        return [self._cutout(picture, corners) for corners in found[:MOST_LINES]]

    def _cutout(self, picture: Image.Image, corners: Floats) -> Cutout:
        box = Box(*corners.min(axis=0).tolist(), *corners.max(axis=0).tolist())
        width, height = _size(corners)
        # An upright box holds a line that runs up or down, or else a single letter.
        turns = (0, 1, 3) if height > 1.5 * width else (0,)
        lines = [_levelled(picture, np.roll(corners, turn, axis=0)) for turn in turns]
        cutouts = [Cutout(line, box, self.greek(line)) for line in lines]
        return max(cutouts, key=lambda cutout: cutout.guess[1] ** 4 * len(cutout.guess[0]) ** 0.5)


def _size(corners: Floats) -> tuple[int, int]:
    width, height = np.linalg.norm(corners[[1, 3]] - corners[0], axis=1).round().clip(min=1)
    return int(width), int(height)


def _levelled(picture: Image.Image, corners: Floats) -> Image.Image:
    width, height = _size(corners)
    quad = corners[[0, 3, 2, 1]].ravel().tolist()
    line = picture.transform((width, height), Image.Transform.QUAD, quad, Image.Resampling.BILINEAR)
    length = min(max(width / height, 0.25), LONGEST_LINE)
    return line.resize((round(length * LINE_HEIGHT), LINE_HEIGHT), Image.Resampling.BICUBIC)
