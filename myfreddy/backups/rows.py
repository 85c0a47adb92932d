"""Any model's rows as lines of JSON that mean the same on both databases. A line is a batch."""

import base64
import codecs
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, TypeAlias

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper
from django.db.models.functions import Cast
from pydantic_core import from_json

Field: TypeAlias = "models.Field[Any, Any]"
Column: TypeAlias = tuple[Any, ...]

NUMBERS = (models.IntegerField, models.FloatField, models.BooleanField)
# A JSON column travels as its text, which keeps JSON's null apart from SQL's.
TEXTS = (models.CharField, models.TextField, models.JSONField)
NARROW_BATCH, WIDE_BATCH = 5000, 25
BATCH_BYTES = 200_000
ROWS_PER_INSERT = 100
COPY_ESCAPES = str.maketrans({"\\": r"\\", "\t": r"\t", "\n": r"\n", "\r": r"\r"})


def columns_of(model: type[models.Model]) -> dict[str, Field]:
    fields = model._meta.local_concrete_fields
    return {field.column: field for field in fields if not field.generated}


def dump(model: type[models.Model]) -> Iterator[tuple[int, bytes]]:
    """Each line, with the number of rows in it."""
    fields = columns_of(model).values()
    selected = [
        Cast(field.attname, models.TextField())
        if isinstance(field, models.JSONField)
        else field.attname
        for field in fields
    ]
    query = models.QuerySet(model).order_by("pk").values_list(*selected).query
    compiler = query.get_compiler(DEFAULT_DB_ALIAS)
    is_narrow = all(isinstance(_stored_as(field), NUMBERS) for field in fields)
    size = NARROW_BATCH if is_narrow else WIDE_BATCH
    for batch in compiler.execute_sql(chunked_fetch=True, chunk_size=size):
        # Numbers need none of the ORM's converters, which would double the time for votes.
        rows = batch if is_narrow else list(compiler.results_iter([batch]))
        line = json.dumps(rows, default=_as_text, separators=(",", ":"), check_circular=False)
        yield len(rows), f"{line}\n".encode()


def load(model: type[models.Model], names: Sequence[str], lines: Iterable[bytes]) -> int:
    """Insert the lines' rows, and return their number."""
    connection = connections[DEFAULT_DB_ALIAS]  # Its proxy would be looked up for every value.
    fields = [_stored_as(columns_of(model)[name]) for name in names]
    quote = connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, names))})"
    write = _insert if connection.vendor == "sqlite" else _copy
    count = 0
    for rows in _batches(lines):
        columns = [
            _prepared(field, values, connection)
            for field, values in zip(fields, zip(*rows, strict=True), strict=True)
        ]
        with connection.cursor() as cursor, connection.wrap_database_errors:
            write(cursor, target, columns)
        count += len(rows)
    return count


def _batches(lines: Iterable[bytes]) -> Iterator[list[list[Any]]]:
    """Joins short lines, since each batch has a fixed cost."""
    rows: list[list[Any]] = []
    size = 0
    for line in lines:
        if not line.isspace():
            rows += from_json(line.removeprefix(codecs.BOM_UTF8))
        size += len(line)
        if size >= BATCH_BYTES:
            yield rows
            rows, size = [], 0
    if rows:
        yield rows


def _prepared(field: Field, values: Column, connection: BaseDatabaseWrapper) -> Column:
    if isinstance(field, NUMBERS + TEXTS):
        return values
    parsed = tuple(map(field.to_python, values))
    if connection.vendor != "sqlite":
        return parsed
    return tuple(field.get_db_prep_value(value, connection, prepared=True) for value in parsed)


def _insert(cursor: CursorWrapper, target: str, columns: list[Column]) -> None:
    """SQLite's time goes on statements and on parameters, so this uses few of either.

    A statement takes many rows, and a column that has one value throughout is given once.
    """
    varying: list[Column] = []
    constants, selected = [], []
    for column in columns:
        if varying and column.count(column[0]) == len(column):
            constants.append(column[0])
            selected.append("?")
        else:
            varying.append(column)
            selected.append(f"column{len(varying)}")
    values = list(chain.from_iterable(zip(*varying, strict=True)))
    row, step = f"({', '.join('?' * len(varying))})", ROWS_PER_INSERT * len(varying)
    for start in range(0, len(values), step):
        some = values[start : start + step]
        rows = ", ".join([row] * (len(some) // len(varying)))
        sql = f"INSERT INTO {target} SELECT {', '.join(selected)} FROM (VALUES {rows})"
        cursor.db.connection.execute(sql, constants + some)


def _copy(cursor: CursorWrapper, target: str, columns: list[Column]) -> None:
    texts = [
        map(str if {*map(type, column)} <= {int, float, bool} else _for_copy, column)
        for column in columns
    ]
    lines = "\n".join(map("\t".join, zip(*texts, strict=True)))
    cursor.copy_expert(f"COPY {target} FROM STDIN", io.BytesIO(f"{lines}\n".encode()))


def _stored_as(field: Field) -> Field:
    return _stored_as(field.target_field) if isinstance(field, models.ForeignKey) else field


def _as_text(value: object) -> str:
    """The form that a field's `to_python` reads."""
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _for_copy(value: Any) -> str:
    kind = type(value)
    if kind is str:
        return str(value.translate(COPY_ESCAPES))
    if kind is memoryview:
        return rf"\\x{value.hex()}"
    return r"\N" if value is None else str(value)
