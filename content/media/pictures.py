"""Turn an uploaded picture upright, size it for the screen and leave its metadata behind."""

import hashlib
import struct
import warnings
from io import SEEK_END
from typing import IO

from PIL import Image, JpegImagePlugin

from content.media import animations, colours, hdr, repairs, stills
from content.media.errors import DamagedError, decoding
from content.media.limits import BASELINE_JPEG_ALLOWANCE, MEGA, Limits, enforce, past_limit
from content.media.orientation import orientation_of, turn, turned_size
from content.media.processed import Processed

# Decoding more than this would swell a web process and keep the member waiting.
QUICK_MEGAPIXELS = 17
# Encoders write about ten scans. Each costs a pass over the whole picture, however short it is.
MOST_JPEG_SCANS = 200
MOST_HEIF_BOXES = 16

# Our own limits speak instead.
warnings.simplefilter("ignore", Image.DecompressionBombWarning)


def process_picture(file: IO[bytes], format: str, limits: Limits, convert_now: bool) -> Processed:
    try:
        processed = _process(file, format, limits, convert_now)
    except DamagedError:
        if format != "PNG":
            raise
        processed = _process(repairs.png_without_metadata(file), format, limits, convert_now)
    return processed or Processed.for_worker("picture", file)


def _process(file: IO[bytes], format: str, limits: Limits, convert_now: bool) -> Processed | None:
    """None if it is left to the worker."""
    with decoding():
        frames = animations.count_gif_frames(file, limits) if format == "GIF" else 1
        picture = _open(file, format, limits)
        if format in {"PNG", "WEBP", "AVIF"}:
            frames = getattr(picture, "n_frames", 1)

    megapixels = picture.width * picture.height / MEGA
    if format == "JPEG" and _shrinks_while_decoding(picture):
        enforce("pixels", megapixels, limits.jpeg_megapixels)
        megapixels /= BASELINE_JPEG_ALLOWANCE
    enforce("pixels", megapixels, limits.picture_megapixels)
    if frames > 1:
        enforce("frames", frames, limits.animation_frames)
        enforce("animation", megapixels * frames, limits.animation_megapixels)
    if format == "JPEG" and picture.info.get("progressive"):
        _check_scans(file)

    if megapixels * frames > QUICK_MEGAPIXELS and not convert_now:
        return None
    space = hdr.colour_space_to_convert(picture, file)
    if frames > 1:
        return animations.process_animation(picture, frames, space)
    return _process_still(picture, file, space)


def _open(file: IO[bytes], format: str, limits: Limits) -> Image.Image:
    file.seek(0)
    if format == "JPEG":
        # Unlike Image.open, this admits 200 megapixels and sees a stereo pair as one picture.
        return JpegImagePlugin.JpegImageFile(file)
    if format == "HEIF":
        import pillow_heif

        _check_boxes(file)
        pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    try:
        return Image.open(file, formats=[format])
    except Image.DecompressionBombError:
        raise past_limit("pixels", limits.picture_megapixels) from None


def _check_boxes(file: IO[bytes]) -> None:
    """libheif paints the missing tiles of a file cut short black, and says nothing."""
    size = file.seek(0, SEEK_END)
    file.seek(0)
    for _ in range(MOST_HEIF_BOXES):
        start = file.tell()
        length, name, long_length = struct.unpack(">I4sQ", file.read(16).ljust(16, b"\0"))
        end = start + (long_length if length == 1 else length)
        if name == b"mdat" and end > size:
            raise DamagedError("cut short")
        file.seek(min(end, size))
    file.seek(0)


def _check_scans(file: IO[bytes]) -> None:
    file.seek(0)
    blocks = iter(lambda: file.read(MEGA), b"")
    if sum(block.count(b"\xff\xda\0") for block in blocks) > MOST_JPEG_SCANS:
        raise DamagedError("too many scans")


def _screen_size(source: Image.Image) -> stills.Size:
    """Before it is turned upright."""
    orientation = orientation_of(source)
    upright = stills.fit_screen(turned_size(source.size, orientation))
    return turned_size(upright, orientation)


def _shrinks_while_decoding(jpeg: Image.Image) -> bool:
    """The decoder can only halve, so a long strip that keeps its width is held in full."""
    return not jpeg.info.get("progressive") and 2 * _screen_size(jpeg)[0] <= jpeg.width + 1


@decoding()
def _load(source: Image.Image, size: stills.Size) -> Image.Image:
    if size != source.size:
        # Rounded down, or a side of odd length would be decoded at twice the size.
        source.draft(None, (max(1, size[0] - 1), max(1, size[1] - 1)))
    source.load()
    return source


def _load_jpeg_without_end(file: IO[bytes], size: stills.Size) -> Image.Image:
    """Take it if only the end marker is missing, in which case bytes before that change nothing."""

    def load(filler: bytes) -> Image.Image:
        return _load(
            JpegImagePlugin.JpegImageFile(repairs.jpeg_with_end_marker(file, filler)), size
        )

    with_filler = hashlib.sha256(load(repairs.JPEG_FILLER).tobytes()).digest()
    picture = load(b"")
    if hashlib.sha256(picture.tobytes()).digest() != with_filler:
        raise DamagedError("cut short")
    return picture


def _process_still(
    source: Image.Image, file: IO[bytes], space: hdr.ColourSpace | None
) -> Processed:
    orientation, size = orientation_of(source), _screen_size(source)
    try:
        _load(source, size)
    except DamagedError:
        if source.format != "JPEG":
            raise
        source = _load_jpeg_without_end(file, size)
    profile = source.info.get("icc_profile")

    picture = colours.to_eight_bits(source)
    picture = stills.shrink(colours.flatten(picture, colours.choose_backdrop(picture)), size)
    picture = turn(picture, orientation)
    if space:
        picture, profile = hdr.to_srgb(picture, space), None
    if not colours.can_keep_profile(picture, profile):
        picture, profile = colours.to_srgb(picture, profile), None

    copy = stills.encode(picture, profile=profile, drawn=source.format in {"PNG", "GIF"})
    return stills.with_thumbnail("picture", picture, {"media_file": copy}, profile)
