"""The reader by itself: Greek words read, and CPU beside RapidOCR's defaults."""

import csv
import random
import re
import time
from collections import Counter
from pathlib import Path

from PIL import Image

from benchmarks.reading import PARTS, drawing
from benchmarks.search.edits import open_pictures
from recommend.ocr.layout import as_text
from recommend.ocr.reader import Reader
from recommend.text import words
from training import fonts
from training.lines import capitals

PICTURES = 60
TIMED = 40


def queries(part: int) -> list[dict[str, str]]:
    """Model-labelled from looking at a random sample of the memes, before any was read."""
    with Path(__file__).with_name("queries.csv").open() as file:
        return [row for row in csv.DictReader(file) if row["part"] == PARTS[part]]


def report_greek(data: Path, font_folder: Path, part: int) -> None:
    chance, reader = random.Random(part), Reader()
    families = list(fonts.find(font_folder, (fonts.TUNING, fonts.HELD_OUT)[part]).values())
    texts = drawing.proverbs(data)[part::2]
    photos = open_pictures(data / "media" / "pictures")[part::2]
    for style in ("outlined capitals", "plain text"):
        total = folded = exact = 0
        for number in range(PICTURES):
            faces, text = families[number % len(families)], chance.choice(texts)
            if style == "plain text":
                text = f"{text} {chance.choice(texts)}"
                dark = chance.random() < 0.3
                picture = drawing.plain(text, chance.choice(faces), chance.randint(18, 36), dark)
            else:
                text = capitals(text)
                font = chance.choice([f for f in faces if re.search("Bold|Black", f.name)] or faces)
                photo, size = chance.choice(photos), chance.randint(32, 56)
                picture = drawing.outlined(photo, *drawing.halves(text), font, size)
            read = as_text(reader.read(drawing.as_jpeg(picture, chance)))
            total += len(words(text))
            folded += (Counter(words(text)) & Counter(words(read))).total()
            exact += (_as_written(text) & _as_written(read)).total()
        print(
            f"{style}: {folded / total:.1%} of {total} words read, accents aside; "
            f"{exact / total:.1%} with their accents and case"
        )


def _as_written(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", text.replace("'", "")))


def report_cpu(data: Path, part: int) -> None:
    """Its defaults use every core, so RapidOCR is also timed on one thread."""
    from rapidocr import RapidOCR  # After `recommend`, which turns off the runtime's telemetry.

    quiet = {"Global.log_level": "error"}
    defaults = RapidOCR(params=quiet)
    one_thread = RapidOCR(params=quiet | {"EngineConfig.onnxruntime.intra_op_num_threads": 1})
    reader = Reader()
    methods = {
        "ours": lambda picture: as_text(reader.read(picture)),
        "RapidOCR's defaults on one thread": lambda picture: " ".join(
            one_thread(picture).txts or ()
        ),
        "RapidOCR's defaults": lambda picture: " ".join(defaults(picture).txts or ()),
    }
    rows = queries(part)[:TIMED]
    pictures = [Image.open(data / "memes" / row["file"]).convert("RGB") for row in rows]
    seconds, read = Counter(), Counter()
    for name, method in methods.items():
        method(pictures[0])  # Loads its models.
        started = time.process_time()
        for row, picture in zip(rows, pictures, strict=True):
            read[name] += {*words(row["query"])} <= {*words(method(picture))}
        seconds[name] = time.process_time() - started
        print(
            f"{name}: {seconds[name] / len(rows):.3f} s a picture, ours is "
            f"{seconds['ours'] / seconds[name]:.2f} of that; "
            f"both words read exactly in {read[name]} of {len(rows)}"
        )
