"""Pictures with words on them, for the tests of reading and of reposts."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.drawings import drawing

FONT = Path(__file__).parents[1] / "artwork" / "fonts" / "ComicRelief-Bold.ttf"
DIET = ("MY DIET STARTS ON MONDAY", "NOBODY SAID WHICH YEAR")
PLANTS = ("I TALK TO MY PLANTS DAILY", "THEY ASKED FOR A LAWYER")


def meme(top, bottom, template=1):
    picture = drawing(template).resize((480, 360))
    pen, font = ImageDraw.Draw(picture), ImageFont.truetype(FONT, 28)
    for text, y in ((top, 30), (bottom, 330)):
        pen.text((240, y), text, "white", font, "mm", stroke_width=2, stroke_fill="black")
    return picture


def card(*lines, size=(480, 200)):
    """A screenshot of plain text."""
    picture = Image.new("RGB", size, "white")
    font = ImageFont.truetype(FONT, 26)
    ImageDraw.Draw(picture).text((20, 20), "\n".join(lines), "black", font)
    return picture
