"""Buffers a file's records on disk, so that none is imported until all have been read."""

import pickle
from collections.abc import Iterable, Iterator
from typing import IO

from directory.links.reading.records import LinkRecord
from tablefiles import BadRow

BATCH = 20_000


class Spool:
    def __init__(self, temporary_file: IO[bytes]) -> None:
        self._file = temporary_file
        self._batches = 0

    def fill(self, records: Iterable[LinkRecord | BadRow]) -> None:
        """If reading fails, the spool holds everything before the fault."""
        batch = []
        try:
            for record in records:
                batch.append(record)
                if len(batch) == BATCH:
                    self._keep(batch)
                    batch = []
        finally:
            self._keep(batch)

    def __len__(self) -> int:
        return self._batches

    def __iter__(self) -> Iterator[list[LinkRecord | BadRow]]:
        self._file.seek(0)
        for _ in range(self._batches):
            yield pickle.load(self._file)

    def _keep(self, batch: list[LinkRecord | BadRow]) -> None:
        if batch:
            pickle.dump(batch, self._file)
            self._batches += 1
