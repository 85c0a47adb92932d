"""Stores a large value as many small rows, so that writing it does not block votes."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import IO

from django.db.models import Model

from runtime.pacing import paced

PART_BYTES = 256 * 1024


def cut(file: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(file.read, PART_BYTES), b"")


def write_parts(parts: Sequence[Model]) -> None:
    for some in paced(parts, first=1):
        type(some[0])._default_manager.bulk_create(some)
