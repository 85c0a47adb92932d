"""The memes that the benchmarks of showing pictures run on."""

import zlib
from pathlib import Path


def held_out(data: Path, count: int) -> list[Path]:
    """Spread over the half of the collection that the encoder's settings were not chosen on."""
    half = [
        path for path in sorted((data / "memes").iterdir()) if zlib.crc32(path.name.encode()) % 2
    ]
    return half[:: max(1, len(half) // count)][:count]
