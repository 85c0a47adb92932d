"""Django's SQLite backend, with writers that do not oversleep their turn.

SQLite's own wait backs off to 100 ms between tries, so a voter would miss the short gaps that a
bulk writer leaves. A transaction here tries again every millisecond.
"""

import sqlite3
import time
from typing import Any

from django.db.backends.sqlite3 import base

PATIENCE_SECONDS = 30


class Cursor(base.SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: Any = None) -> str:
        if param_names is None and "%%" not in query:
            # Django's regular expression takes longer than SQLite does to answer a short query.
            return query.replace("%s", "?")
        return str(super().convert_query(query, param_names=param_names))  # type: ignore[misc]


class DatabaseWrapper(base.DatabaseWrapper):
    def create_cursor(self, name: Any = None) -> Cursor:
        cursor: Cursor = self.connection.cursor(factory=Cursor)
        return cursor

    def _start_transaction_under_autocommit(self) -> None:
        give_up_at = time.monotonic() + PATIENCE_SECONDS
        with self.wrap_database_errors:
            self.connection.execute("PRAGMA busy_timeout = 1")
            try:
                while not self._try_to_begin(give_up_at):
                    pass
            finally:
                self.connection.execute(f"PRAGMA busy_timeout = {PATIENCE_SECONDS * 1000}")

    def _try_to_begin(self, give_up_at: float) -> bool:
        try:
            self.connection.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise
            if time.monotonic() > give_up_at:
                raise
            return False
        return True
