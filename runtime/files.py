"""Writing a private file so that a crash leaves the old one or the new one, never a part."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

DRAFT_SUFFIX = ".part"


@dataclass
class Draft:
    file: IO[bytes]
    # The name that it takes in the end. It may be changed to another in the same folder.
    path: Path


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    with draft_of(path) as draft:
        yield draft.file


@contextmanager
def draft_of(path: Path) -> Iterator[Draft]:
    descriptor, hidden = tempfile.mkstemp(DRAFT_SUFFIX, f".{path.name}.", path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            draft = Draft(file, path)
            yield draft
            file.flush()
            os.fsync(file.fileno())
        Path(hidden).replace(draft.path)
    finally:
        Path(hidden).unlink(missing_ok=True)
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
