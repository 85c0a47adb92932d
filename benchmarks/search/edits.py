"""The edits that reposted pictures go through, and pictures to tell them from."""

import io
import random
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance, ImageFont, ImageOps

Edit = Callable[[Image.Image, random.Random], Image.Image]


def open_pictures(folder: Path) -> list[Image.Image]:
    """As the site keeps them: upright, opaque and at most 480 pixels wide."""
    pictures = []
    for path in sorted(folder.iterdir()):
        picture = ImageOps.exif_transpose(Image.open(path)).convert("RGBA")
        picture.thumbnail((480, 4000))
        pictures.append(Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture))
    return [picture.convert("RGB") for picture in pictures]


def resized(picture: Image.Image, chance: random.Random) -> Image.Image:
    return ImageOps.scale(picture, chance.uniform(0.3, 0.8))


def recompressed(picture: Image.Image, chance: random.Random) -> Image.Image:
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=chance.randint(15, 50))
    return Image.open(file).convert("RGB")


def recoloured(picture: Image.Image, chance: random.Random) -> Image.Image:
    hue, saturation, value = picture.convert("HSV").split()
    turn = chance.randint(20, 235)
    hue = hue.point(lambda level: (level + turn) % 256)
    return Image.merge("HSV", (hue, saturation, value)).convert("RGB")


def filtered(picture: Image.Image, chance: random.Random) -> Image.Image:
    sepia = ImageOps.colorize(picture.convert("L"), "#301800", "#fff0d0")
    return ImageEnhance.Brightness(sepia).enhance(chance.uniform(0.6, 1.3))


def mirrored(picture: Image.Image, chance: random.Random) -> Image.Image:
    return ImageOps.mirror(picture)


def cropped(picture: Image.Image, chance: random.Random) -> Image.Image:
    return ImageOps.crop(picture, tuple(int(n * chance.uniform(0, 0.18)) for n in picture.size * 2))


def framed(picture: Image.Image, chance: random.Random) -> Image.Image:
    border = int(min(picture.size) * chance.uniform(0.03, 0.2))
    return ImageOps.expand(picture, border, chance.choice(["black", "white", "red"]))


def captioned(picture: Image.Image, chance: random.Random) -> Image.Image:
    bar, on_top = int(picture.height * chance.uniform(0.1, 0.35)), chance.random() < 0.5
    paper, ink = chance.sample(["white", "black"], 2)
    result = ImageOps.expand(picture, (0, bar * on_top, 0, bar * (not on_top)), paper)
    place = (8, bar // 4 + picture.height * (not on_top))
    font = ImageFont.load_default(max(8, bar // 2))
    ImageDraw.Draw(result).text(place, "ME ON A MONDAY MORNING", ink, font)
    return result


def three_at_once(picture: Image.Image, chance: random.Random) -> Image.Image:
    for edit in (chance.choice([cropped, framed, captioned]), mirrored, resized, recompressed):
        picture = edit(picture, chance)
    return picture


EDITS: list[Edit] = [
    resized, recompressed, recoloured, filtered, mirrored, cropped, framed, captioned, three_at_once
]  # fmt: skip


def text_card(text: str) -> Image.Image:
    """A screenshot of text: all have one layout, which makes them hard to tell apart."""
    card = Image.new("RGB", (480, 300), "white")
    draw = ImageDraw.Draw(card)
    draw.ellipse((15, 15, 65, 65), "steelblue")
    words = text.split()
    lines = "\n".join(" ".join(words[start : start + 8]) for start in range(0, 56, 8))
    draw.text((15, 80), lines, "black", ImageFont.load_default(20))
    return card


def collages(pictures: list[Image.Image], count: int) -> Iterator[Image.Image]:
    """Fill a large site with pictures that have the textures of real ones."""
    chance = np.random.default_rng(0)
    sources = [np.asarray(picture.convert("L").resize((128, 128))).T for picture in pictures]
    for _ in range(count):
        chosen = chance.choice(len(sources), 3, replace=False)
        corners = chance.integers(0, 64, (3, 2))
        layers = [
            sources[n][y : y + 64, x : x + 64] for n, (y, x) in zip(chosen, corners, strict=True)
        ]
        yield Image.fromarray(np.mean(layers, axis=0).astype(np.uint8))
