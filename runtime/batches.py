"""Reading a large query a batch at a time."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from django.db.models import QuerySet

Row = TypeVar("Row")


def in_batches(
    rows: QuerySet[Any, Row], size: int, key: str, key_of: Callable[[Row], object]
) -> Iterator[list[Row]]:
    """In the order of `key`, a unique field whose value `key_of` takes from a row.

    Unlike `iterator`, this needs no server-side cursor, and keeps no query open between batches.
    """
    ordered = rows.order_by(key)
    batch = list(ordered[:size])
    while batch:
        is_last, last = len(batch) < size, key_of(batch[-1])
        yield batch
        batch = [] if is_last else list(ordered.filter(**{f"{key}__gt": last})[:size])
