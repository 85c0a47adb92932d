"""Time a 12-megapixel photo beside plain Pillow: python -m benchmarks.media.photo DATA_FOLDER

Pillow opens, thumbnails and saves at the same size, format and quality. myFreddy also checks the
limits, turns the photo, hashes it and makes a second, small copy in sRGB.
"""

import argparse
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from statistics import median
from time import process_time

import pillow_heif
from PIL import ExifTags, Image

from content.media.intake import process
from content.media.limits import Limits
from content.media.stills import JPEG_QUALITY


def as_camera_jpeg(photo: Image.Image, orientation: int) -> bytes:
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    content = BytesIO()
    photo.save(content, "JPEG", quality=92, exif=exif, icc_profile=photo.info["icc_profile"])
    return content.getvalue()


def plain_pillow(content: bytes, side: int) -> None:
    with Image.open(BytesIO(content)) as photo:
        photo.thumbnail((side, side))
        photo.save(BytesIO(), "JPEG", quality=JPEG_QUALITY)


def milliseconds(work: Callable[[], object]) -> float:
    started = process_time()
    work()
    return (process_time() - started) * 1000


def compare(name: str, content: bytes, rounds: int) -> None:
    result = process(BytesIO(content), Limits())
    side = max(result.width, result.height)
    ours, theirs = [], []
    for _ in range(rounds):
        ours.append(milliseconds(lambda: process(BytesIO(content), Limits())))
        theirs.append(milliseconds(lambda: plain_pillow(content, side)))
    print(
        f"| {name} | {result.width} x {result.height} | {median(ours):.0f} ms "
        f"| {median(theirs):.0f} ms | {median(theirs) / median(ours):.1f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds media/iphone7.heic")
    parser.add_argument("--rounds", type=int, default=9)
    arguments = parser.parse_args()

    pillow_heif.register_heif_opener()
    heic = (arguments.data / "media" / "iphone7.heic").read_bytes()
    photo = Image.open(BytesIO(heic))
    print("| Photo | Result | myFreddy | Pillow | Times as fast |\n| --- | --- | --- | --- | --- |")
    compare("JPEG, landscape", as_camera_jpeg(photo, 1), arguments.rounds)
    compare("JPEG, portrait", as_camera_jpeg(photo, 6), arguments.rounds)
    compare("HEIC", heic, arguments.rounds)


if __name__ == "__main__":
    main()
