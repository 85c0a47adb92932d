"""Lays out a caption and draws it, as a transparent layer that goes over the picture.

The fonts are the Latin, Greek and Cyrillic letters of Fira Sans Condensed (fonts/OFL.txt).
"""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from PIL import Image, ImageDraw, ImageFont

from content.media.stills import Size

LONGEST = 200
OUTLINED_FONT = Path(__file__).with_name("fonts") / "FiraSansCondensed-ExtraBold.ttf"
BAR_FONT = OUTLINED_FONT.with_name("FiraSansCondensed-Medium.ttf")
LINE_HEIGHT = 1.15
SMALLEST_LETTERS = 8
# Shares of the picture's height that one text may take before its letters shrink.
OUTLINED_ROOM, BAR_ROOM = 0.27, 0.6
NO_SUCH_CHARACTER = "\uffff"

# Left, top, right and bottom, as shares of the width and height.
Box = list[float]


@dataclass(frozen=True)
class Caption:
    """Outlined capitals at the top and bottom, or with `in_bar` plain text above the picture."""

    top: str = ""
    bottom: str = ""
    in_bar: bool = False

    @classmethod
    def bar(cls, text: str) -> Self:
        return cls(text, in_bar=True)

    @property
    def parts(self) -> tuple[str, str]:
        """The top and bottom text, each on one line."""
        top, bottom = (
            unicodedata.normalize("NFC", " ".join(text.split())) for text in (self.top, self.bottom)
        )
        return top, bottom


class Lettering(NamedTuple):
    """The picture goes at the foot of the layer, which a bar makes taller than it."""

    layer: Image.Image
    top_boxes: list[Box]
    bottom_boxes: list[Box]


class Block(NamedTuple):
    font: ImageFont.FreeTypeFont
    lines: list[str]

    @property
    def height(self) -> int:
        return round(len(self.lines) * self.font.size * LINE_HEIGHT)


def letter(caption: Caption, size: Size) -> Lettering:
    """For a picture of this size. Characters that the font lacks are left out."""
    top, bottom = (drawable(text) for text in caption.parts)
    return _in_bar(top, bottom, size) if caption.in_bar else _outlined(top, bottom, size)


def missing_characters(text: str) -> list[str]:
    """Those that the fonts would draw as an empty box, such as emoji."""
    font = _font(BAR_FONT, 24)
    box = bytes(font.getmask(NO_SUCH_CHARACTER))
    characters = dict.fromkeys("".join(unicodedata.normalize("NFC", text).split()))
    return [each for each in characters if bytes(font.getmask(each)) == box]


def drawable(text: str) -> str:
    return " ".join(text.translate(dict.fromkeys(map(ord, missing_characters(text)))).split())


def capitals(text: str) -> str:
    """Greek drops its accents in capitals, and marks two vowels that an accent kept apart."""
    text = unicodedata.normalize("NFD", text.upper())
    text = re.sub("(?<=[ΑΕΟΥ])\u0301([ΙΥ])(?!\u0308)", "\\1\u0308", text)
    return unicodedata.normalize("NFC", re.sub("([Α-Ω]\u0308?)\u0301", r"\1", text))


def _outlined(top: str, bottom: str, size: Size) -> Lettering:
    width, height = size
    margin = min(size) // 30
    room = (width - 2 * margin, round(height * OUTLINED_ROOM))
    upper, lower = (
        _fit(capitals(text), OUTLINED_FONT, min(width // 9, height // 6), room)
        for text in (top, bottom)
    )
    layer = Image.new("RGBA", size)
    top_boxes = _write(layer, upper, margin, outlined=True)
    bottom_boxes = _write(layer, lower, height - margin - lower.height, outlined=True)
    return Lettering(layer, top_boxes, bottom_boxes)


def _in_bar(top: str, bottom: str, size: Size) -> Lettering:
    width, height = size
    margin = width // 28
    room = (width - 2 * margin, round(height * BAR_ROOM / 2))
    upper, lower = (_fit(text, BAR_FONT, width // 15, room) for text in (top, bottom))
    bar_height = upper.height + lower.height + 2 * margin
    layer = Image.new("RGBA", (width, bar_height + height))
    layer.paste("white", (0, 0, width, bar_height))
    boxes = _write(layer, upper, margin) + _write(layer, lower, margin + upper.height)
    return Lettering(layer, boxes, [])


def _font(path: Path, size: int) -> ImageFont.FreeTypeFont:
    # The other engine is not installed everywhere, and lays text out a little differently.
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def _fit(text: str, path: Path, size: int, room: Size) -> Block:
    """In the largest letters, up to `size`, with which it fits."""
    while True:
        font = _font(path, max(size, SMALLEST_LETTERS))
        block = Block(font, _wrap(text, font, room[0]))
        # A word is broken only when smaller letters would be hard to read.
        keeps_words = " ".join(block.lines) == text or size < room[0] / 24
        if (block.height <= room[1] and keeps_words) or size <= SMALLEST_LETTERS:
            return Block(font, _balance(block, text, room[0]))
        size = int(size * 0.9)


def _balance(block: Block, text: str, width: int) -> list[str]:
    """As many lines, but of similar length, so that no word is left alone on the last."""
    for tenths in range(5, 10):
        lines = _wrap(text, block.font, width * tenths // 10)
        if len(lines) == len(block.lines) and " ".join(lines) == text:
            return lines
    return block.lines


def _wrap(text: str, font: ImageFont.FreeTypeFont, width: int) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and font.getlength(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
            continue
        lines.append("")
        for character in word:
            if lines[-1] and font.getlength(lines[-1] + character) > width:
                lines.append("")
            lines[-1] += character
    return lines


def _write(layer: Image.Image, block: Block, top: int, *, outlined: bool = False) -> list[Box]:
    pen, font, boxes = ImageDraw.Draw(layer), block.font, []
    stroke = max(1, round(font.size / 14)) if outlined else 0
    for number, line in enumerate(block.lines):
        place = (layer.width / 2, top + (number + 0.5) * font.size * LINE_HEIGHT)
        fill = "white" if outlined else "black"
        pen.text(place, line, fill, font, "mm", stroke_width=stroke, stroke_fill="black")
        box = pen.textbbox(place, line, font, "mm", stroke_width=stroke)
        boxes.append(
            [round(edge / side, 3) for edge, side in zip(box, layer.size * 2, strict=True)]
        )
    return boxes
