"""Plain SQL, for the vote's path and for bulk work. Everything else uses the ORM."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import DateTimeField, Model

M = TypeVar("M", bound=Model)


def execute(sql: str, parameters: Sequence[Any] = ()) -> int:
    """Run a statement and return how many rows it changed."""
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return int(cursor.rowcount)


def fetch(sql: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())


def placeholders(values: Sequence[Any]) -> str:
    return ", ".join(["%s"] * len(values))


def locking() -> str:
    """Ends a SELECT that locks its rows. On SQLite the transaction already locks everything."""
    return " FOR NO KEY UPDATE" if connection.vendor == "postgresql" else ""


def select(model: type[M], condition: str, parameters: Sequence[Any]) -> list[M]:
    """The objects that meet this SQL condition, which may end with an order or `locking()`."""
    return [from_row(model, row) for row in fetch(_select_from(model) + condition, parameters)]


def columns(model: type[Model]) -> list[str]:
    """All of the model's columns, for a SELECT whose rows go to `from_row`."""
    meta = model._meta
    return [f'{meta.db_table}."{field.column}"' for field in meta.concrete_fields]


def from_row(model: type[M], row: Sequence[Any]) -> M:
    """Build an object from the values of its `columns`."""
    names, converters = _layout(model)
    values = list(row)
    for position, convert in converters.items():
        values[position] = convert(values[position], None, connection)
    return model.from_db(DEFAULT_DB_ALIAS, names, values)


@cache
def _select_from(model: type[Model]) -> str:
    return f"SELECT {', '.join(columns(model))} FROM {model._meta.db_table} WHERE "


@cache
def _layout(model: type[Model]) -> tuple[list[str], dict[int, Callable[..., Any]]]:
    """The fields' names, and by position a converter for each that needs one."""
    fields = model._meta.concrete_fields
    converters = {
        position: getattr(field, "from_db_value", _in_utc)
        for position, field in enumerate(fields)
        if hasattr(field, "from_db_value") or isinstance(field, DateTimeField)
    }
    return [field.attname for field in fields], converters


def _in_utc(value: datetime | None, *_: object) -> datetime | None:
    """SQLite stores times without their zone."""
    return value.replace(tzinfo=UTC) if value and not value.tzinfo else value
