"""Statements for the vote's path, where the ORM's SQL compiler would cost more than the query."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet
from django.db.models.base import ModelState

from runtime.prepared import prepared

# Each number of values makes another statement, and the vote's path needs only one or two.
MOST_PREPARED = 2

M = TypeVar("M", bound=Model)


def execute(sql: str, parameters: Sequence[Any] = ()) -> int:
    """Run a statement and return how many rows it changed."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, parameters)
        return int(cursor.rowcount)


def fetch(sql: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())


def placeholders(values: Sequence[Any]) -> str:
    return ", ".join(["%s"] * len(values))


def locking() -> str:
    """Ends a SELECT that locks its rows. On SQLite the transaction already locks everything."""
    return " FOR NO KEY UPDATE" if connections[DEFAULT_DB_ALIAS].vendor == "postgresql" else ""


class Lookup(Generic[M]):
    """Fetches objects by a unique column, with SQL that the ORM compiles only once.

    The queryset may have annotations, but no filter or ordering.
    """

    def __init__(self, queryset: Callable[[], QuerySet[M]], column: str) -> None:
        self._queryset = queryset
        self._column = column
        self._select = ""

    def __call__(self, value: object) -> M | None:
        found = self.many([value])
        return found[0] if found else None

    def many(self, values: Sequence[Any]) -> list[M]:
        """The objects that exist, in no particular order."""
        if not values:
            return []
        if not self._select:
            self._compile()
        connection = connections[DEFAULT_DB_ALIAS]
        sql = f"{self._select} ({placeholders(values)})"
        with connection.cursor() as cursor:
            cursor.execute(prepared(sql) if len(values) <= MOST_PREPARED else sql, values)
            rows = cursor.fetchall()
        return [self._build(list(row), connection) for row in rows]

    def _build(self, row: list[Any], connection: object) -> M:
        for position, (converters, expression) in self._converters.items():
            for convert in converters:
                row[position] = convert(row[position], expression, connection)
        # As unpickling does it: `Model.__init__` would take longer than the query.
        instance = self._model.__new__(self._model)
        instance.__dict__.update(zip(self._names, row, strict=True))
        instance._state = ModelState()
        instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
        return instance

    def _compile(self) -> None:
        queryset = self._queryset().order_by()
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        select, _ = compiler.as_sql()
        self._model = queryset.model
        fields = [field.attname for field in self._model._meta.concrete_fields]
        self._names = [*fields, *queryset.query.annotation_select]
        self._converters = compiler.get_converters([column for column, _, _ in compiler.select])
        self._select = f'{select} WHERE "{self._model._meta.db_table}"."{self._column}" IN'
