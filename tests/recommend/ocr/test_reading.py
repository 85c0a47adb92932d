import subprocess
import sys

import pytest
from PIL import Image

from recommend.ocr.layout import as_text
from recommend.ocr.process import ReaderProcess
from tests.drawings import drawing
from tests.memes import DIET, card, meme


@pytest.fixture(scope="module")
def reader(onnx_runtime):
    with ReaderProcess() as process:
        yield process


@pytest.mark.parametrize(
    "captions",
    [
        DIET,
        ("ΟΤΑΝ ΠΕΦΤΕΙ ΤΟ WIFI", "ΚΑΙ ΤΟ ΝΕΡΟ"),
        ("ΜΗ ΜΟΥ ΤΟ ΚΑΝΕΤΕ", "ΑΥΤΟ ΤΟ ΚΑΚΟ"),
        ("TO THE MOON", "ME TOO"),
    ],
)
def test_outlined_capitals_are_read_in_their_own_alphabet(reader, captions):
    assert as_text(reader.read(meme(*captions))) == "\n".join(captions)


def test_each_line_has_its_own_alphabet_and_keeps_accents_and_digits(reader):
    lines = ["Πλήρωσα 25 ευρώ για καφέ.", "Worth every single cent!"]
    assert as_text(reader.read(card(*lines))) == " ".join(lines)


@pytest.mark.parametrize("angle", [90, 270])
def test_a_line_that_runs_up_or_down_is_read(reader, angle):
    picture = card("Mind the gap please").rotate(angle, expand=True)
    assert as_text(reader.read(picture)) == "Mind the gap please"


def test_a_tall_strip_is_read_once_from_top_to_bottom(reader):
    strip, lines = Image.new("RGB", (400, 2600), "white"), [f"Panel {n}" for n in range(11, 37)]
    for number, line in enumerate(lines):
        strip.paste(card(line, size=(400, 100)), (0, 100 * number))
    assert as_text(reader.read(strip)).splitlines() == lines


def test_a_wide_strip_is_read_once_from_left_to_right(reader):
    strip, lines = Image.new("RGB", (7200, 160), "white"), [f"Panel {n}" for n in range(11, 29)]
    for number, line in enumerate(lines):
        strip.paste(card(line, size=(400, 160)), (400 * number, 0))
    assert as_text(reader.read(strip)).splitlines() == lines


@pytest.mark.parametrize("size", [(400, 300), (1, 1), (1, 3000), (3000, 1)])
def test_a_picture_without_words_has_none(reader, size):
    assert reader.read(drawing(2).resize(size)) == []


def test_the_runtime_is_told_not_to_send_telemetry_before_it_can_be_imported():
    script = "import os, recommend.ocr; print(os.environ['ORT_DISABLE_TELEMETRY'])"
    done = subprocess.run([sys.executable, "-c", script], env={}, capture_output=True, text=True)
    assert done.stdout == "1\n"
