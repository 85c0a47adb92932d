"""The result of checking and converting an upload, before it is stored."""

import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image


SCRATCH_PREFIX = "myfreddy-media-"
ABANDONED_SECONDS = 6 * 3600


@dataclass(frozen=True)
class Copy:
    suffix: str
    content: IO[bytes]


@dataclass
class Processed:
    kind: str
    # By the name of the column that will point at each.
    copies: dict[str, Copy] = field(default_factory=dict)
    width: int = 0
    height: int = 0
    duration: float = 0
    # The thumbnail, upright and in sRGB, for recognising reposts.
    still: "Image | None" = None
    digest: str = ""

    @classmethod
    def for_worker(cls, kind: str, file: IO[bytes]) -> "Processed":
        """Within the limits, but too slow to convert while the member waits."""
        return cls(kind, {"original_file": Copy("original", file)})


def remove_abandoned_scratch() -> None:
    """A process that is killed in a conversion cannot remove its own scratch file."""
    for path in Path(tempfile.gettempdir()).glob(f"{SCRATCH_PREFIX}*"):
        with suppress(OSError):
            if path.stat().st_mtime < time.time() - ABANDONED_SECONDS:
                path.unlink()
