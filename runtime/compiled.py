"""Queries that never vary. Building and compiling one costs several times what running it does."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.db.models import QuerySet

from runtime.prepared import run_prepared


def compiled_once(build: Callable[..., QuerySet[Any, Any]]) -> Callable[..., list[tuple[Any, ...]]]:
    """Turn a function that builds a `values_list` into one that fetches its rows.

    Its arguments must come from a small, fixed set. The values are the driver's own: on SQLite
    a time has no zone.
    """
    statement = cache(lambda *arguments: build(*arguments).query.sql_with_params())
    return lambda *arguments: run_prepared(*statement(*arguments))
