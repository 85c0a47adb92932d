"""Generates lines of text as the detector would cut them out of memes and screenshots.

The words and the backgrounds are the project's own: its starter pack, and random ones.
"""

import random
import re
import string
import unicodedata
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from recommend.ocr.alphabet import CLASSES, MARKS, TO_GREEK
from training import fonts

ROOT = Path(__file__).parents[1]
STARTER = ROOT / "participation" / "imports" / "starter"
SIZE = 36
GREEK_LETTERS = "αβγδεζηθικλμνξοπρστυφχψωάέήίόύώϊϋΐζξψβφθ"


def capitals(text: str) -> str:
    """Greek capitals carry no accent."""
    return unicodedata.normalize(
        "NFC", unicodedata.normalize("NFD", text.upper()).replace("\u0301", "")
    )


class Lines:
    def __init__(self, font_folder: Path, seed: int) -> None:
        self.chance = random.Random(seed)
        self.noise = np.random.default_rng(seed)
        self.fonts = fonts.find(font_folder, fonts.TRAINING)
        sources = [*sorted(STARTER.glob("*.toml")), *sorted(ROOT.glob("agent/remarks/*.tsv"))]
        sources += ROOT.glob("myfreddy/locale/el/*/*.po")
        text = " ".join(path.read_text() for path in sources)
        self.greek = _frequent_and_rare(re.findall(r"[Ά-ώ]+", text))
        self.english = _frequent_and_rare(re.findall(r"[A-Za-z]+(?:'[a-z]+)?", text))
        self.scenes = [
            np.asarray(Image.open(path).convert("L"))
            for path in sorted(STARTER.glob("pictures/*.webp"))
        ]

    def draw(self) -> tuple[Image.Image, str]:
        """Return a line, and its text in the recogniser's classes."""
        chance = self.chance
        is_meme = chance.random() < 0.4
        text = self._text(in_capitals=chance.random() < (0.75 if is_meme else 0.2))
        ink = self._ink(text, bold=is_meme)
        return self._worn(self._painted(ink, is_meme)), text.translate(TO_GREEK)

    def _text(self, in_capitals: bool) -> str:
        greek_share = self.chance.choices([1, 0.6, 0], [65, 10, 25])[0]
        length, words = self.chance.randint(2, 14), []
        while len(" ".join(words)) < length:
            words.append(self._punctuated(self._word(self.chance.random() < greek_share)))
        text = capitals(" ".join(words)) if in_capitals else " ".join(words)
        return "".join(letter for letter in text if letter.translate(TO_GREEK) in CLASSES) or "0"

    def _word(self, is_greek: bool) -> str:
        chance, kind = self.chance, self.chance.random()
        if kind < 0.05:
            number = str(chance.randrange(10 ** chance.randint(1, 4)))
            return number + chance.choice(["", "", "", "%", "€", ":30", ",5", "/12", ".00"])
        word, other = chance.choices(self.greek if is_greek else self.english, k=2)
        # Made-up words keep the network from learning the real ones by heart.
        if kind > 0.65:
            word = word[: chance.randint(1, 5)] + other[-chance.randint(1, 5) :].lower()
        elif kind < 0.22:
            letters = GREEK_LETTERS if is_greek else string.ascii_lowercase
            word = "".join(chance.choice(letters) if chance.random() < 0.4 else c for c in word)
        return word.capitalize() if chance.random() < 0.15 else word

    def _punctuated(self, word: str) -> str:
        chance, kind = self.chance, self.chance.random()
        if kind < 0.14:
            return word + chance.choice([".", ".", ",", ",", ";", "!", ":", "?", "...", "'"])
        if kind < 0.17:
            return chance.choice(["«{}»", '"{}"', "({})", "-{}", "- {}", "'{}"]).format(word)
        if kind < 0.19:
            return chance.choice(["{}{}", "{1}{0}"]).format(word, chance.choice(MARKS))
        return word

    def _ink(self, text: str, bold: bool) -> np.ndarray:
        """How much of each pixel the letters cover, from 0 to 1."""
        chance = self.chance
        [family] = chance.choices(list(fonts.TRAINING), list(fonts.TRAINING.values()))
        faces = [_font(path) for path in self.fonts[family]]
        font = chance.choices(faces, [_popularity(face, bold) for face in faces])[0]
        canvas = Image.new("L", (int(font.getlength(text)) + 2 * SIZE, 3 * SIZE))
        ImageDraw.Draw(canvas).text((SIZE, SIZE), text, 255, font)
        ink = np.array(canvas)
        if bold and chance.random() < 0.4:  # Towards Impact, which has no free twin with Greek.
            ink = cv2.dilate(ink, np.ones((chance.randint(1, 2), chance.randint(2, 3)), np.uint8))
        left, top, width, height = cv2.boundingRect(ink)
        if chance.random() < 0.35:  # The lines above and below reach into the box.
            pitch = max(height + 3, int(SIZE * chance.uniform(0.85, 1.25)))
            above, below = (
                np.roll(ink, (dy, chance.randint(-60, 60)), (0, 1)) for dy in (-pitch, pitch)
            )
            ink = np.maximum(ink, chance.choice([above, below, np.maximum(above, below)]))
        centre = (left + width / 2, top + height / 2)
        turn = cv2.getRotationMatrix2D(centre, chance.gauss(0, 0.6), 1)
        ink = cv2.warpAffine(ink, turn, ink.shape[::-1])
        margin = max(height, 24) * chance.uniform(0.04, 0.36)
        up, down, before, after = (round(margin * chance.uniform(0.4, 1.4)) for _ in range(4))
        ink = ink[
            max(top - up, 0) : top + height + down + 1,
            max(left - before, 0) : left + width + after + 1,
        ]
        return ink.astype(np.float32) / 255

    def _painted(self, ink: np.ndarray, is_meme: bool) -> np.ndarray:
        chance = self.chance
        colour = chance.choice([255, 255, chance.uniform(170, 255)])
        if is_meme:
            paper = self._scene(ink.shape)
            reach = 2 * chance.randint(1, 4) + 1
            outline = cv2.dilate(ink, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (reach, reach)))
            if chance.random() < 0.15:  # A shadow.
                outline = np.roll(cv2.blur(outline, (3, 3)), (2, 2), (0, 1))
            paper = paper * (1 - outline) + chance.uniform(0, 40) * outline
        else:
            texture = chance.choice([0, 0, 0.1, 0.45])
            paper = chance.uniform(0, 110) * (1 - texture) + self._scene(ink.shape) * texture
        line = paper * (1 - ink) + colour * ink
        return 255 - line if chance.random() < (0.12 if is_meme else 0.65) else line

    def _scene(self, shape: tuple[int, int]) -> np.ndarray:
        chance, (height, width) = self.chance, shape
        if chance.random() < 0.35:
            scene = chance.choice(self.scenes)
            top, left = chance.randrange(len(scene) - 60), chance.randrange(scene.shape[1] - 200)
            patch = scene[top : top + chance.randint(20, 60), left : left + 200].astype(np.float32)
        else:
            rows = chance.choice([1, 2, 3, 5, 9, 16])
            spread = self.noise.normal(0, chance.uniform(5, 70), (rows, rows * width // height + 1))
            patch = (chance.uniform(10, 250) + spread).astype(np.float32)
        return cv2.resize(patch, (width, height), interpolation=cv2.INTER_CUBIC).clip(0, 255)

    def _worn(self, line: np.ndarray) -> Image.Image:
        """Squeezed, shrunk and compressed."""
        chance = self.chance
        scale = chance.choice([chance.uniform(0.36, 0.6), chance.uniform(0.5, 1)])
        squeeze = chance.choice([1, chance.uniform(0.62, 1), chance.uniform(0.85, 1.2)])
        size = max(4, round(line.shape[1] * scale * squeeze)), max(8, round(len(line) * scale))
        small = cv2.resize(line.astype(np.uint8), size, interpolation=cv2.INTER_AREA)
        if chance.random() < 0.25:
            small = cv2.GaussianBlur(small, (3, 3), chance.uniform(0.3, 1.1) * scale)
        _, jpeg = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, chance.randint(30, 95)])
        return Image.fromarray(cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE))


def _frequent_and_rare(words: list[str]) -> list[str]:
    """Running text, with each distinct word added often enough to be met."""
    return words + sorted(set(words)) * 4


@cache
def _font(path: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, SIZE, layout_engine=ImageFont.Layout.BASIC)


def _popularity(font: ImageFont.FreeTypeFont, bold: bool) -> float:
    style = f"{font.getname()[1]}".lower()
    is_bold, is_slanted = re.search("bold|black", style), re.search("italic|oblique", style)
    return (4 if bool(is_bold) == bold else 1) * (0.25 if is_slanted else 1)
