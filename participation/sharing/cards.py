"""The picture of a link preview: Freddy, beside the item's own picture with its ending blurred."""

from functools import cache
from io import BytesIO

from django.contrib.staticfiles import finders
from django.core.files.storage import default_storage
from PIL import Image, ImageFilter, ImageOps

from content.media.fields import FOLDER
from content.models import Item
from content.reading.models import text_boxes
from content.visibility import is_veiled
from members.preferences import DEFAULTS
from participation.sharing.endings import ending_of

WIDTH, HEIGHT = 600, 315
PAPER, INK = "#fff6e0", "#3a1a14"
MARGIN, OUTLINE = 16, 3
ROOM_FOR_FREDDY = 190


def card_of(item: Item) -> bytes:
    if is_veiled(item, DEFAULTS) or not item.thumbnail_file:
        return _plain_card()
    try:
        with default_storage.open(FOLDER + item.thumbnail_file) as file, Image.open(file) as still:
            room = (WIDTH - ROOM_FOR_FREDDY - 2 * MARGIN, HEIGHT - 2 * MARGIN)
            picture = ImageOps.contain(still, room, Image.Resampling.BILINEAR)
    except (OSError, ValueError):
        # The file has just been replaced, or the picture is a sliver with nothing to show.
        return _plain_card()
    framed = ImageOps.expand(_without_ending(picture, text_boxes(item.pk)), OUTLINE, INK)
    card = Image.new("RGB", (WIDTH, HEIGHT), PAPER)
    card.paste(
        framed, ((WIDTH - ROOM_FOR_FREDDY - framed.width) // 2, (HEIGHT - framed.height) // 2)
    )
    freddy = _freddy(ROOM_FOR_FREDDY)
    card.paste(freddy, (WIDTH - freddy.width - MARGIN // 2, (HEIGHT - freddy.height) // 2), freddy)
    return _as_jpeg(card)


def _without_ending(picture: Image.Image, lines: list[list[float]]) -> Image.Image:
    blurred = picture.filter(ImageFilter.GaussianBlur(18))
    for shares in ending_of(lines, picture.width / picture.height):
        left, top, right, bottom = (
            round(min(max(share, 0), 1) * side)
            for share, side in zip(shares, picture.size * 2, strict=True)
        )
        picture.paste(blurred.crop((left, top, right, bottom)), (left, top))
    return picture


@cache
def _plain_card() -> bytes:
    card = Image.new("RGB", (WIDTH, HEIGHT), PAPER)
    freddy = _freddy(256)
    card.paste(freddy, ((WIDTH - freddy.width) // 2, (HEIGHT - freddy.height) // 2), freddy)
    return _as_jpeg(card)


@cache
def _freddy(size: int) -> Image.Image:
    with Image.open(str(finders.find("freddy/giggling.webp"))) as face:
        return face.convert("RGBA").resize((size, size))


def _as_jpeg(card: Image.Image) -> bytes:
    encoded = BytesIO()
    card.save(encoded, "JPEG", quality=88)
    return encoded.getvalue()
