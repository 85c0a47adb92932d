"""Pictures that are made for the repost benchmark, as files to import."""

import random
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from benchmarks.reading import drawing
from benchmarks.search import edits
from training import fonts

COPIES = 360
CAPTIONS_PER_TEMPLATE = 24


def turned(picture: Image.Image, chance: random.Random) -> Image.Image:
    return picture.rotate(chance.choice([90, 180, 270]), expand=True)


def tilted(picture: Image.Image, chance: random.Random) -> Image.Image:
    angle = chance.uniform(1, 7) * chance.choice([-1, 1])
    fill = chance.choice(["black", "white"])
    return picture.rotate(angle, Image.Resampling.BICUBIC, chance.random() < 0.5, fillcolor=fill)


def watermarked(picture: Image.Image, chance: random.Random) -> Image.Image:
    marked, font = picture.copy(), ImageFont.load_default(max(9, picture.width // 40))
    place = (picture.width - 4, picture.height * chance.uniform(0.5, 0.99))
    ImageDraw.Draw(marked).text(
        place, "@daily.memes", "white", font, "rd", stroke_width=1, stroke_fill="black"
    )
    return marked


EDITS = [*edits.EDITS, turned, tilted, watermarked]


def write_copies(data: Path, folder: Path, part: int) -> None:
    """One edited copy each of some real memes, named EDIT-ORIGINAL.jpg."""
    chance = random.Random(part)
    folder.mkdir(parents=True)
    for number, path in enumerate(
        chance.sample(sorted((data / "memes").iterdir())[part::2], COPIES)
    ):
        edit = EDITS[number % len(EDITS)]
        copy = edit(Image.open(path).convert("RGB"), chance)
        copy.save(folder / f"{edit.__name__}-{path.stem}.jpg", quality=90)


def write_captions(data: Path, font_folder: Path, folder: Path, part: int) -> None:
    """Different jokes on a few templates, in English and Greek. Every other blank comes first."""
    chance = random.Random(part)
    folder.mkdir(parents=True)
    families = fonts.find(font_folder, (fonts.TUNING, fonts.HELD_OUT)[part]).values()
    bold = [face for faces in families for face in faces if face.stem.endswith("Bold")]
    languages = [texts[part::2] for texts in (drawing.sentences(data), drawing.proverbs(data))]
    for texts in languages:
        chance.shuffle(texts)
    for number, photo in enumerate(edits.open_pictures(data / "media" / "pictures")[part::2]):
        if number % 2:
            photo.save(folder / f"alone-{number}.jpg", quality=90)
        font, texts = chance.choice(bold), languages[number % 3 == 2]
        catchphrase = drawing.halves(texts.pop())[0]
        for count in range(CAPTIONS_PER_TEMPLATE):
            text, style = texts.pop(), ("outlined", "catchphrase", "bar", "labels")[count % 4]
            top, bottom = drawing.halves(text)
            if style == "bar":
                picture = drawing.with_bar(photo, text, font, 28)
            elif style == "labels":
                picture = drawing.labelled(photo, sorted(text.split(), key=len)[-2:], font, 32)
            else:
                top = catchphrase if style == "catchphrase" else top
                picture = drawing.outlined(photo, top, bottom, font, 40)
            picture.save(
                folder / f"{style}-{number}-{count:02}.jpg", quality=chance.randint(60, 90)
            )
