"""Re-encode an animation as WebP, one frame in memory at a time, keeping delays and looping."""

import struct
from io import SEEK_CUR, BytesIO
from typing import IO

from PIL import Image

from content.media import colours, hdr, stills
from content.media.errors import decoding
from content.media.limits import MEGA, Limits, enforce
from content.media.orientation import orientation_of, turn, turned_size
from content.media.processed import Copy, Processed

WIDEST = 1280
TALLEST = 16_383  # WebP's own limit.
# Small animations are mostly pixel art, which lossy encoding would smear.
LOSSLESS_PIXELS = 160 * 160
# Browsers show a frame with a delay this short, in milliseconds, for the usual delay instead.
IGNORED_DELAY, USUAL_DELAY = 10, 100
# A later frame becomes the poster if it has this many times the contrast, as after a fade-in.
POSTER_GAIN = 1.3


class ScreenFrames(Image.Image):
    """An animation whose frames are made ready for the screen as the encoder seeks to them."""

    def __init__(self, source: Image.Image, frames: int, space: hdr.ColourSpace | None) -> None:
        super().__init__()
        self.source, self.space = source, space
        # An animated PNG may start with a stand-in for viewers that cannot animate.
        self.first = int(bool(source.info.get("default_image")))
        self.n_frames = frames - self.first
        self.delays = [USUAL_DELAY] * self.n_frames
        self.orientation = orientation_of(source)
        self._size = stills.fit(turned_size(source.size, self.orientation), WIDEST, TALLEST)
        self._mode = "RGB"
        self.backdrop = colours.choose_backdrop(self._decode(0))
        self.poster: Image.Image
        self.poster_contrast = float("-inf")
        self.seek(0)

    def seek(self, frame: int) -> None:
        picture = colours.flatten(self._decode(frame), self.backdrop)
        if (delay := self.source.info.get("duration", 0)) > IGNORED_DELAY:
            self.delays[frame] = delay
        picture = stills.shrink(turn(picture, self.orientation), self.size)
        if self.space:
            picture = hdr.to_srgb(picture, self.space)
        else:
            picture = colours.to_srgb(picture, self.source.info.get("icc_profile")).convert("RGB")
        self.im = picture.im
        if (contrast := colours.contrast(picture)) > POSTER_GAIN * self.poster_contrast:
            self.poster, self.poster_contrast = picture.copy(), contrast

    def _decode(self, frame: int) -> Image.Image:
        with decoding():
            self.source.seek(self.first + frame)
            self.source.load()
        return colours.to_eight_bits(self.source)


def process_animation(source: Image.Image, frames: int, space: hdr.ColourSpace | None) -> Processed:
    plays = _count_plays(source)
    animation = ScreenFrames(source, frames, space)
    content = BytesIO()
    animation.save(
        content,
        "WEBP",
        save_all=True,
        duration=animation.delays,
        loop=plays,
        lossless=animation.width * animation.height <= LOSSLESS_PIXELS,
        kmax=0,  # No key frames: nobody seeks in an animation, and each is encoded twice.
    )
    poster = animation.poster
    copies = {"media_file": Copy("webp", content), "poster_file": stills.encode(poster)}
    processed = stills.with_thumbnail("picture", poster, copies)
    processed.duration = sum(animation.delays) / 1000
    return processed


def _count_plays(source: Image.Image) -> int:
    """Zero means for ever. A GIF counts its repeats; the other formats count plays."""
    if source.format == "GIF":
        repeats = source.info.get("loop")
        return 1 if repeats is None else repeats and min(repeats + 1, 0xFFFF)
    return min(int(source.info.get("loop", 0)), 0xFFFF)


def count_gif_frames(file: IO[bytes], limits: Limits) -> int:
    """Walk a GIF's blocks, and stop at the first frame past a limit.

    Its header tells neither the number of frames nor their size, and Pillow counts to the end.
    """
    file.seek(6)
    width, height, flags = struct.unpack("<HHB2x", file.read(7))
    _skip_palette(file, flags)
    frames = 0
    while (introducer := file.read(1)) not in {b";", b""}:
        if introducer == b",":
            left, top, across, down, flags = struct.unpack("<4HB", file.read(9))
            _skip_palette(file, flags)
            frames += 1
            width, height = max(width, left + across), max(height, top + down)
            enforce("pixels", width * height / MEGA, limits.picture_megapixels)
            enforce("frames", frames, limits.animation_frames)
            enforce("animation", frames * width * height / MEGA, limits.animation_megapixels)
        elif introducer != b"!":
            continue
        file.seek(1, SEEK_CUR)
        while length := int.from_bytes(file.read(1)):
            file.seek(length, SEEK_CUR)
    return frames


def _skip_palette(file: IO[bytes], flags: int) -> None:
    if flags & 0x80:
        file.seek(3 * 2 ** ((flags & 7) + 1), SEEK_CUR)
