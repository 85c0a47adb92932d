"""Runs the few statements that busy pages need, for as little as Django's cursors allow.

Each connection keeps one cursor for them, since opening one costs as much as a short query.
PostgreSQL also plans each statement once per connection; SQLite keeps its plans by itself.
"""

import hashlib
from collections.abc import Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper


def run_prepared(sql: str, parameters: Sequence[Any]) -> list[tuple[Any, ...]]:
    """Run one of a small, fixed set of statements, and return its rows if it has any."""
    connection = connections[DEFAULT_DB_ALIAS]
    kept: _Kept | None = vars(connection).get("kept_cursor")
    if kept is None or kept.driver is not connection.connection:
        kept = vars(connection)["kept_cursor"] = _Kept(connection)
    statement = kept.statements.get(sql) or kept.prepare(sql)
    cursor = kept.logging_cursor if connection.queries_logged else kept.cursor
    cursor.execute(statement, parameters)
    with connection.wrap_database_errors:
        return list(cursor.cursor.fetchall()) if cursor.cursor.description else []


class _Kept:
    def __init__(self, connection: BaseDatabaseWrapper) -> None:
        cursor = connection.cursor().cursor
        self.cursor: CursorWrapper = connection.make_cursor(cursor)
        self.logging_cursor = connection.make_debug_cursor(cursor)
        self.driver = connection.connection
        self.statements: dict[str, str] = {}

    def prepare(self, sql: str) -> str:
        """Return what to run in place of `sql`, with the same parameters."""
        statement = sql
        if self.cursor.db.vendor == "postgresql":
            preparation, statement = _forms(sql)
            # Not through Django, which would count it among the page's queries.
            with self.cursor.db.wrap_database_errors:
                self.cursor.cursor.execute(preparation)
        self.statements[sql] = statement
        return statement


def _forms(sql: str) -> tuple[str, str]:
    name = f"statement_{hashlib.sha256(sql.encode()).hexdigest()[:16]}"
    parameters = range(1, sql.count("%s") + 1)
    numbered = sql % tuple(f"${number}" for number in parameters)
    arguments = f"({', '.join('%s' for _ in parameters)})" if parameters else ""
    return f"PREPARE {name} AS {numbered}", f"EXECUTE {name}{arguments}"
