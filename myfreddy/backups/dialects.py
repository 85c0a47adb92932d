"""The SQL for backups and restores that differs between SQLite and PostgreSQL."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.db.models import Model

from runtime.queries import execute, fetch

SQLITE_CACHE_KILOBYTES = 64_000
# SQLite sorts in runs as large as its cache, and twice as quickly if they fit the processor's.
SQLITE_SORTING_KILOBYTES = 1000
SQLITE_INDEXES = """
    SELECT tbl_name, 'DROP INDEX "' || name || '"', sql
    FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL
"""
SQLITE_FOREIGN_KEYS = """
    SELECT name, "from", "table", "to"
    FROM sqlite_master, pragma_foreign_key_list(name) WHERE type = 'table'
"""
ORPHANS = """
    SELECT 1 FROM (SELECT DISTINCT {1} AS wanted FROM {0} WHERE {1} IS NOT NULL)
    WHERE NOT EXISTS (SELECT 1 FROM {2} WHERE {3} = wanted) LIMIT 1
"""
# Foreign keys come first, since they lean on the unique constraints.
POSTGRESQL_CONSTRAINTS = """
    SELECT conrelid::regclass::text,
        format('ALTER TABLE %%s DROP CONSTRAINT %%I', conrelid::regclass, conname),
        format('ALTER TABLE %%s ADD CONSTRAINT %%I %%s', conrelid::regclass, conname,
            pg_get_constraintdef(oid))
    FROM pg_constraint WHERE contype IN ('f', 'u') ORDER BY contype
"""
POSTGRESQL_INDEXES = """
    SELECT indrelid::regclass::text, 'DROP INDEX ' || indexrelid::regclass,
        pg_get_indexdef(indexrelid)
    FROM pg_index WHERE indexrelid NOT IN (SELECT conindid FROM pg_constraint)
"""


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query in the block sees the same moment, and holds up no writer."""
    if connection.vendor == "postgresql":
        with transaction.atomic():
            execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            lift_timeouts()
            yield
        return
    execute("BEGIN DEFERRED")  # `atomic` would take the write lock.
    try:
        yield
    finally:
        connection.connection.rollback()


def lift_timeouts() -> None:
    """For the present transaction. A server's limits are meant for requests."""
    if connection.vendor == "postgresql":
        fetch(
            "SELECT set_config(name, '0', true) FROM pg_settings WHERE name IN "
            "('idle_in_transaction_session_timeout', 'statement_timeout', 'transaction_timeout')"
        )


@contextmanager
def without_write_ahead_log() -> Iterator[None]:
    """SQLite's log would hold a copy of every new page, and its journal holds none of them."""
    if connection.vendor != "sqlite":
        yield
        return
    fetch("PRAGMA journal_mode = DELETE")
    try:
        yield
    finally:
        fetch("PRAGMA journal_mode = WAL")


@contextmanager
def without_indexes(tables: Collection[str]) -> Iterator[None]:
    """Drop the tables' indexes for the block, since rebuilding is quicker than updating them."""
    if connection.vendor == "sqlite":
        execute(f"PRAGMA cache_size = -{SQLITE_CACHE_KILOBYTES}")
        found = fetch(SQLITE_INDEXES)
    else:
        connection.check_constraints()  # A table with checks pending cannot be altered.
        found = fetch(POSTGRESQL_CONSTRAINTS) + fetch(POSTGRESQL_INDEXES)
    ours = [(drop, create) for table, drop, create in found if table in tables]
    with connection.cursor() as cursor:
        for drop, _ in ours:
            cursor.execute(drop)
        yield
        if connection.vendor == "sqlite":
            cursor.execute(f"PRAGMA cache_size = -{SQLITE_SORTING_KILOBYTES}")
        for _, create in reversed(ours):
            cursor.execute(create)
        if connection.vendor == "postgresql":
            cursor.execute(f"ANALYZE {', '.join(map(connection.ops.quote_name, tables))}")


def broken_reference() -> str | None:
    """A column that names a missing row. PostgreSQL has checked as its foreign keys came back.

    SQLite's own check looks up every row, where an index lists the distinct values at once.
    """
    if connection.vendor != "sqlite":
        return None
    for names in fetch(SQLITE_FOREIGN_KEYS):
        if fetch(ORPHANS.format(*map(connection.ops.quote_name, names))):
            return ".".join(names[:2])
    return None


def database_bytes() -> int:
    """More than its tables take in a backup."""
    if connection.vendor == "postgresql":
        [(size,)] = fetch("SELECT pg_database_size(current_database())")
    else:
        [(size,)] = fetch("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    return int(size)


def last_id(model: type[Model]) -> int:
    """The highest id ever given out. Lists and links still name deleted rows, so none is reused."""
    if not (key := model._meta.auto_field):
        return 0
    table, quote = model._meta.db_table, connection.ops.quote_name
    if connection.vendor == "sqlite":
        given = fetch("SELECT seq FROM sqlite_sequence WHERE name = %s", [table])
    else:
        sql = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s)::regclass)"
        given = fetch(sql, [quote(table), key.column])
    present = fetch(f"SELECT MAX({quote(key.column)}) FROM {quote(table)}")
    return max(number or 0 for (number,) in given + present)


def continue_ids_after(model: type[Model], last: int) -> None:
    if not (last and (key := model._meta.auto_field)):
        return
    table = model._meta.db_table
    if connection.vendor == "sqlite":
        execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
        execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last])
    else:
        sql = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
        fetch(sql, [connection.ops.quote_name(table), key.column, last])
