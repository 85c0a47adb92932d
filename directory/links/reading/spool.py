"""Holds a file's entries on disk, so that all of it is known to be sound before any is listed."""

import pickle
from collections.abc import Iterable, Iterator
from typing import IO

from directory.links.reading.entries import Entry
from tablefiles import BadRow

BATCH = 20_000


class Spool:
    def __init__(self, temporary_file: IO[bytes]) -> None:
        self._file = temporary_file
        self._batches = 0

    def fill(self, entries: Iterable[Entry | BadRow]) -> None:
        """If reading fails, the spool holds everything before the fault."""
        batch = []
        try:
            for entry in entries:
                batch.append(entry)
                if len(batch) == BATCH:
                    self._keep(batch)
                    batch = []
        finally:
            self._keep(batch)

    def __len__(self) -> int:
        return self._batches

    def __iter__(self) -> Iterator[list[Entry | BadRow]]:
        self._file.seek(0)
        for _ in range(self._batches):
            yield pickle.load(self._file)

    def _keep(self, batch: list[Entry | BadRow]) -> None:
        if batch:
            pickle.dump(batch, self._file)
            self._batches += 1
