"""The frames to read of a stored picture, animation or video."""

from collections.abc import Iterator
from typing import IO

import av
from django.core.files.storage import default_storage
from PIL import Image

from content.media import stills
from content.media.fields import FOLDER
from content.models import Item, Kind

MOST_FRAMES = 6
# Larger pictures are read no better, and cost memory.
WIDEST, MOST_PIXELS = 1600, 8_000_000


def frames(item: Item) -> Iterator[Image.Image]:
    """In RGB and in order, spread evenly over its length."""
    with default_storage.open(FOLDER + item.media_file) as file:
        for frame in (
            _of_video(file, item.duration) if item.kind == Kind.VIDEO else _of_picture(file)
        ):
            widest = min(max(WIDEST, frame.width * 800 // frame.height), frame.width)
            tallest = MOST_PIXELS // widest
            yield stills.shrink(frame, stills.fit(frame.size, widest, tallest))


def _of_picture(file: IO[bytes]) -> Iterator[Image.Image]:
    with Image.open(file) as picture:
        last = getattr(picture, "n_frames", 1) - 1
        for number in sorted({round(last * n / (MOST_FRAMES - 1)) for n in range(MOST_FRAMES)}):
            picture.seek(number)
            yield picture.convert("RGB")


def _of_video(file: IO[bytes], seconds: float) -> Iterator[Image.Image]:
    with av.open(file, "r", format="mp4") as container:
        stream = container.streams.video[0]
        stream.thread_count = 1
        start = (container.start_time or 0) / av.time_base
        for number in range(MOST_FRAMES):
            moment = start + seconds * (number + 0.5) / MOST_FRAMES
            container.seek(int(moment * av.time_base))
            shown = None
            for frame in container.decode(stream):
                if shown and frame.time > moment:
                    break
                shown = frame
            if shown:
                yield shown.to_image()  # type: ignore[no-untyped-call]
