"""Any model's rows as lines of JSON that mean the same on both databases. A line is a batch."""

import base64
import io
import json
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from django.db import DEFAULT_DB_ALIAS, connection, models
from django.db.models.functions import Cast

Field: TypeAlias = "models.Field[Any, Any]"

NUMBERS = (models.IntegerField, models.FloatField, models.BooleanField)
# A JSON column travels as its text, which keeps JSON's null apart from SQL's.
TEXTS = (models.CharField, models.TextField, models.JSONField)
NARROW_BATCH, WIDE_BATCH = 5000, 25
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


def load(model: type[models.Model], columns: Sequence[str], line: bytes) -> int:
    """Insert one line's rows, and return their number."""
    rows = json.loads(line)
    fields = columns_of(model)
    is_sqlite = connection.vendor == "sqlite"
    for position, column in enumerate(columns):
        field = _stored_as(fields[column])
        if not isinstance(field, NUMBERS + TEXTS):
            for row in rows:
                value = field.to_python(row[position])
                row[position] = field.get_db_prep_save(value, connection) if is_sqlite else value

    quote = connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if is_sqlite:
            marks = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", rows)
        else:
            text = "".join(["\t".join(map(_for_copy, row)) + "\n" for row in rows])
            cursor.copy_expert(f"COPY {target} FROM STDIN", io.BytesIO(text.encode()))
    return len(rows)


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
