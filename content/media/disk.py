import os
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from django.core.files.storage import FileSystemStorage

from content.media.ranges import BLOCK_BYTES


class DurableStorage(FileSystemStorage):
    """Calls fsync after writing, so that a power cut cannot leave an item without its file."""

    def check(self) -> None:
        """Raise unless the folder exists or can be made."""
        Path(self.location).mkdir(exist_ok=True)

    def read_span(self, name: str, span: range) -> Iterator[bytes]:
        return _blocks(self.open(name), span)

    def _save(self, name: str, content: IO[Any]) -> str:
        saved: str = super()._save(name, content)  # type: ignore[misc]
        with Path(self.path(saved)).open("r+b") as file:
            os.fsync(file.fileno())
        return saved


def _blocks(file: IO[bytes], span: range) -> Iterator[bytes]:
    with file:
        file.seek(span.start)
        for position in span[::BLOCK_BYTES]:
            yield file.read(min(BLOCK_BYTES, span.stop - position))
