"""Draws memes and screenshots with known words."""

import csv
import io
import json
import random
import re
import textwrap
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, ImageOps

from training.lines import capitals

WIDTH = 640


def proverbs(data: Path) -> list[str]:
    """Those in today's spelling. Nothing is trained on them."""
    with (data / "greek" / "proverbs.csv").open(encoding="utf-8") as file:
        texts = {" ".join(row["text"].split()) for row in csv.DictReader(file)}
    return sorted(text for text in texts if re.fullmatch(r"[Ά-ώ ,.;!']{25,70}", text))


def sentences(data: Path) -> list[str]:
    """At most one from each joke."""
    jokes = json.loads((data / "jokes" / "jokes.json").read_text())
    found = (re.search(r"(?<=\. )[A-Z][a-z ,']{25,70}\.", joke["body"]) for joke in jokes)
    return sorted({match[0] for match in found if match})


def halves(text: str) -> tuple[str, str]:
    words = text.split()
    return " ".join(words[: len(words) // 2]), " ".join(words[len(words) // 2 :])


def outlined(photo: Image.Image, top: str, bottom: str, font: Path, size: int) -> Image.Image:
    """White capitals with a black outline, above and below."""
    picture = ImageOps.contain(photo, (WIDTH, 4 * WIDTH))
    draw, face = ImageDraw.Draw(picture), ImageFont.truetype(font, size)
    for text, y, anchor in ((top, 8, "ma"), (bottom, picture.height - 8, "md")):
        lines = _wrapped(capitals(text), face)
        outline = {"stroke_width": max(2, size // 14), "stroke_fill": "black"}
        draw.text((WIDTH / 2, y), lines, "white", face, anchor, 0, "center", **outline)
    return picture


def plain(text: str, font: Path, size: int, dark: bool = False) -> Image.Image:
    paper, ink = ("#15202b", "white") if dark else ("white", "#111")
    face = ImageFont.truetype(font, size)
    lines = _wrapped(text, face)
    picture = Image.new("RGB", (WIDTH, round(size * 1.4 * (lines.count("\n") + 2))), paper)
    ImageDraw.Draw(picture).text((20, size * 0.6), lines, ink, face, spacing=size * 0.3)
    return picture


def with_bar(photo: Image.Image, text: str, font: Path, size: int) -> Image.Image:
    bar = plain(text, font, size)
    picture = ImageOps.expand(ImageOps.contain(photo, (WIDTH, 4 * WIDTH)), (0, bar.height, 0, 0))
    picture.paste(bar)
    return picture


def labelled(photo: Image.Image, labels: list[str], font: Path, size: int) -> Image.Image:
    """A word or two on each figure, always in the same places."""
    picture = ImageOps.contain(photo, (WIDTH, 4 * WIDTH))
    draw, face = ImageDraw.Draw(picture), ImageFont.truetype(font, size)
    for label, (x, y) in zip(labels, ((0.3, 0.35), (0.7, 0.6)), strict=True):
        place = (x * picture.width, y * picture.height)
        draw.text(place, label, "white", face, "mm", stroke_width=2, stroke_fill="black")
    return picture


def as_jpeg(picture: Image.Image, chance: random.Random) -> Image.Image:
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=chance.randint(55, 90))
    return Image.open(file).convert("RGB")


def _wrapped(text: str, face: ImageFont.FreeTypeFont) -> str:
    for columns in range(len(text), 0, -1):
        lines = textwrap.wrap(text, columns, break_long_words=False)
        if max(map(face.getlength, lines)) <= WIDTH - 40:
            break
    return "\n".join(lines)
