"""Brings the database and the data folder up to date, before a command uses them."""

import hashlib
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from myfreddy.environment import POSTGRESQL_NOTE, SQLITE_FILE
from runtime.outages import unless_outage
from runtime.queries import fetch

MIGRATION_LOCK = 0x66726564
MIGRATION_CACHE_KILOBYTES = 128_000
UNUSED_STATIC_FILES = ["htmx-4*", "htmax*", "ext", "redoc*", "i18n", "README*", "*.md"]


def migrate() -> None:
    if _is_migrated():
        return
    refuse_another_encoding()
    with exclusive_lock(), _large_page_cache():
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def note_database(*, even_beside_sqlite: bool) -> None:
    """Mark the data folder of a PostgreSQL site, so that no command falls back to SQLite."""
    folder = settings.DATA_FOLDER
    is_its_database = even_beside_sqlite or not (folder / SQLITE_FILE).exists()
    if connection.vendor == "postgresql" and is_its_database:
        with unless_outage():
            (folder / POSTGRESQL_NOTE).touch()


def refuse_another_encoding() -> None:
    """Require UTF-8. LATIN1 cannot hold Greek, and SQL_ASCII counts bytes instead of letters."""
    if connection.vendor == "postgresql":
        [(encoding,)] = fetch("SHOW server_encoding")
        if encoding != "UTF8":
            raise CommandError(
                f"The database is in {encoding}, and myFreddy needs UTF-8. "
                "Make one with: createdb --encoding UTF8 --template template0"
            )


def collect_static_files() -> None:
    """Copy them to the data folder, compressed and named by content, if any has changed."""
    sources = sorted(
        (name, storage.size(name), storage.get_modified_time(name))
        for finder in get_finders()
        for name, storage in finder.list(UNUSED_STATIC_FILES)
    )
    digest = hashlib.sha256(repr(sources).encode()).hexdigest()
    stamp = settings.DATA_FOLDER / "static.stamp"
    with FileLock(settings.DATA_FOLDER / "static.lock"):
        if settings.STATIC_ROOT.is_dir() and stamp.exists() and stamp.read_text() == digest:
            return
        call_command(
            "collectstatic",
            clear=settings.STATIC_ROOT.is_dir(),
            ignore_patterns=UNUSED_STATIC_FILES,
            interactive=False,
            verbosity=0,
        )
        stamp.write_text(digest)


@contextmanager
def _large_page_cache() -> Iterator[None]:
    """On SQLite, Django looks up every vote's item and visitor after each migration."""
    if connection.vendor != "sqlite":
        yield
        return
    [(usual,)] = fetch("PRAGMA cache_size")
    fetch(f"PRAGMA cache_size = -{MIGRATION_CACHE_KILOBYTES}")
    yield
    fetch(f"PRAGMA cache_size = {usual}")


def _is_migrated() -> bool:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    known_apps = loader.migrated_apps
    if any(
        app in known_apps for app, _ in loader.applied_migrations - loader.disk_migrations.keys()
    ):
        raise CommandError("This database belongs to a newer myFreddy. Upgrade myFreddy first.")
    return not executor.migration_plan(loader.graph.leaf_nodes())


@contextmanager
def exclusive_lock() -> Iterator[None]:
    """Hold a lock that only one process, of all that use this database, can have at a time."""
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_FOLDER / "migrate.lock"):
            yield
        return
    # A pooler in transaction mode cannot keep a session's lock, so a second connection holds a
    # transaction's lock for as long as the block lasts.
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as holder:
        holder.set_autocommit(False)
        with holder.cursor() as cursor:
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
        yield
        holder.rollback()
