"""Lays out captioned pictures and four-panel comics."""

import zlib
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from artwork.cast import sprite
from artwork.figure import HERE, INK

# Pillow draws shapes without smoothing, so everything is drawn at twice its final size.
PICTURE = 1280
PANEL = 800
PANEL_HEIGHT = 720
GUTTER = 20
# Wall and floor.
ROOMS = [
    ("#bfe6ff", "#8cc7ee"),
    ("#ffe3ec", "#f5b6cb"),
    ("#d5f3d0", "#a3d9a0"),
    ("#e4dbff", "#bdaef2"),
    ("#fff1b8", "#f0d477"),
    ("#c9f2ec", "#8fd6cd"),
    ("#ffe0cc", "#dfb295"),
]

Gag = dict[str, Any]


def lettering(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(HERE / "fonts" / "ComicRelief-Bold.ttf", size)


def wrap(words: str, font: ImageFont.FreeTypeFont, width: int) -> str:
    """Break into the fewest lines that fit, and make them even."""

    def fill(limit: int) -> list[str]:
        first, *rest = words.split()
        lines = [first]
        for word in rest:
            if font.getlength(f"{lines[-1]} {word}") > limit:
                lines.append(word)
            else:
                lines[-1] += f" {word}"
        return lines

    fewest = len(fill(width))
    while width > 100 and len(fill(width - 20)) == fewest:
        width -= 20
    return "\n".join(fill(width))


def stage(
    gag: Gag, cast: list[str], size: int, floor: int, height: int, scratch: Path
) -> tuple[Image.Image, list[int]]:
    """The cast standing in a room, and the horizontal centre of each."""
    wall, ground = ROOMS[zlib.crc32(gag["name"].encode()) % len(ROOMS)]
    picture = Image.new("RGB", (size, size), wall)
    draw = ImageDraw.Draw(picture)
    draw.rectangle((0, floor - height // 7, size, size), ground)
    last = len(cast) - 1
    sprites = [
        sprite(role, (place < last) - (place > 0), height, scratch)
        for place, role in enumerate(cast)
    ]
    gap = (size - sum(each.width for each in sprites)) // (len(sprites) + 1)
    left, centres = gap, []
    for each in sprites:
        centre, reach = left + each.width // 2, each.width * 0.38
        shadow = (centre - reach, floor - height // 16, centre + reach, floor + height // 40)
        ImageDraw.Draw(picture, "RGBA").ellipse(shadow, (*INK, 45))
        picture.paste(each, (left, floor - each.height), each)
        centres.append(centre)
        left += each.width + gap
    return picture, centres


def draw_picture(gag: Gag, scratch: Path) -> Image.Image:
    height = 740 if len(gag["cast"]) < 3 else 560
    picture, _ = stage(gag, gag["cast"], PICTURE, 970, height, scratch)
    draw, font = ImageDraw.Draw(picture), lettering(70)
    draw.rectangle((0, 1020, PICTURE, PICTURE), INK)
    for words, middle, colour in ((gag["above"], 160, INK), (gag["below"], 1148, "white")):
        text = wrap(words, font, PICTURE - 100)
        draw.text((PICTURE / 2, middle), text, colour, font, "mm", spacing=16, align="center")
    return picture.reduce(2)


def draw_bubble(picture: Image.Image, words: str, speaker: int, top: int) -> int:
    """Draw a bubble whose tail points down at `speaker`, and return its bottom."""
    draw, font = ImageDraw.Draw(picture), lettering(54)
    text = wrap(words, font, PANEL - 130)
    _, _, width, height = draw.textbbox((0, 0), text, font, spacing=8)
    half = width / 2 + 34
    centre = min(max(speaker, half + 22), PANEL - half - 22)
    bottom = int(top + height + 36)
    draw.rounded_rectangle((centre - half, top, centre + half, bottom), 40, "white", INK, 6)
    tail = [(speaker - 22, bottom - 4), (speaker, bottom + 44), (speaker + 22, bottom - 4)]
    draw.polygon([(speaker - 22, bottom - 8), *tail, (speaker + 22, bottom - 8)], "white")
    draw.line(tail, INK, 6, "curve")
    draw.text((centre, (top + bottom) / 2), text, INK, font, "mm", spacing=8, align="center")
    return bottom


def draw_comic(gag: Gag, scratch: Path) -> Image.Image:
    page = Image.new("RGB", (2 * PANEL + 3 * GUTTER, 2 * PANEL_HEIGHT + 3 * GUTTER), "white")
    for number, panel in enumerate(gag["panels"]):
        picture, centres = stage(gag, panel["cast"], PANEL, 765, 450, scratch)
        picture = picture.crop((0, PANEL - PANEL_HEIGHT, PANEL, PANEL))
        says = panel.get("says", [])
        top = 24 if len(says) > 1 else 50
        for speaker, words in says:
            top = draw_bubble(picture, words, centres[speaker], top) + 16
        ImageDraw.Draw(picture).rectangle((0, 0, PANEL - 1, PANEL_HEIGHT - 1), outline=INK, width=8)
        row, column = divmod(number, 2)
        page.paste(
            picture, (GUTTER + column * (PANEL + GUTTER), GUTTER + row * (PANEL_HEIGHT + GUTTER))
        )
    return page.reduce(2)
