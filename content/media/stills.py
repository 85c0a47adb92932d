"""Size and encode a decoded picture: the copy for the screen, and its thumbnail."""

from io import BytesIO
from math import ceil

from PIL import Image

from content.media import colours
from content.media.processed import Copy, Processed

SCREEN_WIDTH = 2048
THUMBNAIL_WIDTH = 512
TALLEST = 65_000  # JPEG's own limit, nearly.
STRIP_HEIGHT, WIDEST_STRIP = 480, 16_000
JPEG_QUALITY = 85
# Dividing by a whole number is several times quicker than resampling, and worth this much width.
NARROWEST_SHARE = 0.7

Size = tuple[int, int]


def fit(size: Size, widest: int, tallest: int = TALLEST) -> Size:
    """Limit the width rather than the longest side, so that a tall comic stays legible."""
    width, height = size
    factor = max(width / widest, height / tallest, 1)
    if factor / ceil(factor) >= NARROWEST_SHARE:
        return ceil(width / ceil(factor)), ceil(height / ceil(factor))
    return max(1, round(width / factor)), max(1, round(height / factor))


def fit_screen(size: Size, widest: int = SCREEN_WIDTH) -> Size:
    """Like `fit`, but a wide strip, which is scrolled sideways, keeps a legible height."""
    strip_width = min(size[0] * STRIP_HEIGHT // size[1], WIDEST_STRIP)
    return fit(size, max(widest, strip_width))


def shrink(picture: Image.Image, size: Size) -> Image.Image:
    if picture.size == size:
        return picture
    factor = max(1, round(picture.width / size[0]))
    if (ceil(picture.width / factor), ceil(picture.height / factor)) == size:
        return picture.reduce(factor)
    return picture.resize(size, Image.Resampling.BICUBIC, reducing_gap=2)


def encode(picture: Image.Image, *, profile: bytes | None = None, drawn: bool = False) -> Copy:
    """Write pixels and colour profile only. Drawings keep their sharp edges."""
    picture.info = {}
    content = BytesIO()
    if drawn and picture.getcolors(256):
        picture.save(content, "PNG", icc_profile=profile)
        return Copy("png", content)
    subsampling = "4:4:4" if drawn else "4:2:0"
    picture.save(
        content, "JPEG", quality=JPEG_QUALITY, subsampling=subsampling, icc_profile=profile
    )
    return Copy("jpg", content)


def with_thumbnail(
    kind: str, picture: Image.Image, copies: dict[str, Copy], profile: bytes | None = None
) -> Processed:
    small = colours.to_srgb(shrink(picture, fit(picture.size, THUMBNAIL_WIDTH)), profile)
    copies = copies | {"thumbnail_file": encode(small)}
    return Processed(kind, copies, picture.width, picture.height, still=small)
