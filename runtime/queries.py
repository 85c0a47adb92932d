"""Statements for the vote's path, where the ORM's SQL compiler would cost more than the query."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet
from django.db.models.base import ModelState

from runtime.prepared import run_prepared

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


def fetch_in(before: str, values: Sequence[Any], after: str = "") -> list[tuple[Any, ...]]:
    """Run `before (values) after`."""
    run = run_prepared if len(values) <= MOST_PREPARED else fetch
    return run(f"{before} ({placeholders(values)}) {after}", values)


def placeholders(values: Sequence[Any]) -> str:
    return ", ".join(["%s"] * len(values))


def locking() -> str:
    """Ends a SELECT that locks its rows. On SQLite the transaction already locks everything."""
    return " FOR NO KEY UPDATE" if connections[DEFAULT_DB_ALIAS].vendor == "postgresql" else ""


class Lookup(Generic[M]):
    """Fetches objects by a unique column, with SQL that the ORM compiles only once.

    The queryset may annotate, defer and `select_related` one step, but not filter or order.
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
        return [self._build(list(row)) for row in fetch_in(self._select, values)]

    def _build(self, row: list[Any]) -> M:
        for position, (converters, expression) in self._converters.items():
            for convert in converters:
                row[position] = convert(row[position], expression, self._connection)
        instance = _unpickled(self._model, zip(self._names, row, strict=False))
        for join, names in self._joins:
            values = row[join["select_fields"][0] :]
            related = None
            if values[0] is not None:
                related = _unpickled(join["model"], zip(names, values, strict=False))
                join["remote_setter"](related, instance)
            join["local_setter"](instance, related)
        return instance

    def _compile(self) -> None:
        queryset = self._queryset().order_by()
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        select, _ = compiler.as_sql()
        # Converters ask it only for settings, which all threads' connections share.
        self._model, self._connection = queryset.model, compiler.connection
        self._converters = compiler.get_converters([column for column, _, _ in compiler.select])
        names = [alias or column.target.attname for column, _, alias in compiler.select]
        joins = compiler.klass_info.get("related_klass_infos", [])
        self._joins = [(join, [names[place] for place in join["select_fields"]]) for join in joins]
        self._names = names[: len(names) - sum(len(joined) for _, joined in self._joins)]
        self._select = f'{select} WHERE "{self._model._meta.db_table}"."{self._column}" IN'


def _unpickled(model: type[M], values: Iterable[tuple[str, Any]]) -> M:
    """`Model.__init__` would take longer than the query."""
    instance = model.__new__(model)
    instance.__dict__.update(values)
    instance._state = ModelState()
    instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
    return instance
