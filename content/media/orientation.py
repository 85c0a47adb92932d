"""Turns a picture or an animation's frame upright, as its EXIF orientation says."""

import struct

from PIL import ExifTags, Image

from content.media.errors import decoding

TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
SIDEWAYS = {5, 6, 7, 8}


@decoding()
def orientation_of(source: Image.Image) -> int:
    try:
        return source.getexif().get(ExifTags.Base.Orientation, 1)  # type: ignore[no-any-return]
    except (SyntaxError, struct.error, TypeError):
        return 1  # Browsers too show a picture whose EXIF is damaged.


def turn(picture: Image.Image, orientation: int) -> Image.Image:
    return picture.transpose(TURNS[orientation]) if orientation in TURNS else picture


def turned_size(size: tuple[int, int], orientation: int) -> tuple[int, int]:
    return size[::-1] if orientation in SIDEWAYS else size
