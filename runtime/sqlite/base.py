"""Django's SQLite backend, changed to ask for the write lock every millisecond.

SQLite's own busy handler sleeps up to 100 ms between tries. Bulk writers release the lock for only
a few milliseconds between batches, so with that handler a vote could wait for the whole import.
"""

import sqlite3
import time

from django.db.backends.sqlite3 import base

PATIENCE_SECONDS = 30


class DatabaseWrapper(base.DatabaseWrapper):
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
