"""The bytes of a meme on a phone: python -m benchmarks.media.bytes_served DATA [--memes N]

Version 0.1.0 served the stored picture and its thumbnail, which are still encoded as they were.
"""

import argparse
import os
import tempfile
import time
from pathlib import Path
from statistics import mean

import django

from benchmarks.media.memes import held_out


def measure(paths: list[Path]) -> None:
    from content.media import intake
    from content.media.limits import Limits
    from content.media.screen_copies import smaller_copy

    sizes: dict[str, list[tuple[int, int]]] = {"media_file": [], "thumbnail_file": []}
    seconds = 0.0
    for path in paths:
        with path.open("rb") as file:
            copies = intake.process(file, Limits(), convert_now=True).copies
        for field, pairs in sizes.items():
            copies[field].content.seek(0)
            stored = copies[field].content.read()
            is_animation = field == "media_file" and "poster_file" in copies
            start = time.process_time()
            copy = None if is_animation else smaller_copy(stored)
            seconds += time.process_time() - start
            pairs.append((len(stored), copy.content.tell() if copy else len(stored)))

    uploaded = mean(path.stat().st_size for path in paths) / 1000
    print(f"{len(paths)} memes, {uploaded:.1f} KB as they came")
    for name, pairs in zip(("On the vote page", "In a list"), sizes.values(), strict=True):
        before, now = (mean(column) / 1000 for column in zip(*pairs, strict=True))
        print(f"{name}: {now:.1f} KB, stored {before:.1f} KB, ratio {now / before:.2f}")
    print(f"The worker's CPU for both copies: {1000 * seconds / len(paths):.0f} ms a picture")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--memes", type=int, default=1000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="myfreddy.settings", MYFREDDY_DATA=folder)
        django.setup()
        measure(held_out(arguments.data, arguments.memes))
