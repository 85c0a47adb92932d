from django.db import connection

from runtime.queries import fetch
from runtime.sqlite.base import PATIENCE_SECONDS

WAIT_MILLISECONDS = 500


def empty_journal() -> None:
    """Drop the old pages in SQLite's write-ahead log, which still hold the rows just deleted.

    Voters wait meanwhile, so it gives up if a long reader such as a backup is in the way.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    fetch(f"PRAGMA busy_timeout = {WAIT_MILLISECONDS}")
    try:
        fetch("PRAGMA wal_checkpoint(TRUNCATE)")
    finally:
        fetch(f"PRAGMA busy_timeout = {PATIENCE_SECONDS * 1000}")
