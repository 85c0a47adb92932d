"""Statements that PostgreSQL plans once per connection. SQLite keeps its plans by itself."""

import hashlib
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

from django.db import DEFAULT_DB_ALIAS, connections

_known: WeakKeyDictionary[Any, set[str]] = WeakKeyDictionary()


def prepared(sql: str) -> str:
    """What to run in place of `sql`, with the same parameters. Only for a small, fixed set."""
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor != "postgresql":
        return sql
    connection.ensure_connection()
    known = _known.setdefault(connection.connection, set())
    preparation, execution = _forms(sql)
    if sql not in known:
        with connection.wrap_database_errors, connection.connection.cursor() as cursor:
            cursor.execute(preparation)
        known.add(sql)
    return execution


@cache
def _forms(sql: str) -> tuple[str, str]:
    name = f"statement_{hashlib.sha256(sql.encode()).hexdigest()[:16]}"
    parameters = range(1, sql.count("%s") + 1)
    numbered = sql % tuple(f"${number}" for number in parameters)
    return f"PREPARE {name} AS {numbered}", f"EXECUTE {name}({', '.join('%s' for _ in parameters)})"
