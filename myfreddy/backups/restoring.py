"""Loads a backup into an empty site. Until its one transaction commits, the site stays empty."""

import io
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management import CommandError
from django.db import connection, transaction
from django.db.models import Model, QuerySet

from content.media.fields import FOLDER
from myfreddy.backups import dialects, rows, schema
from myfreddy.backups.archive import (
    BLOCK_BYTES,
    REMARKS,
    TABLE,
    UPLOAD,
    Archive,
    Manifest,
    Table,
    open_checked,
)
from myfreddy.backups.writing import SELF_FILLING_TABLES, Progress
from myfreddy.preparation import exclusive_lock, migrate, note_database, refuse_another_encoding
from runtime import heartbeats
from runtime.files import replacing
from runtime.models import Heartbeat
from runtime.queries import execute


def restore_backup(path: Path, progress: Progress) -> Manifest:
    with open_checked(path) as (archive, manifest):
        schema.refuse_unknown(manifest.migrations, str(path))
        refuse_another_encoding()
        refuse_site_in_use(schema.present_schema()[1])
        # Copying may take hours, and a server may end a connection that idles meanwhile.
        connection.close()
        _load_uploads(archive, progress(manifest.uploads, "Uploads"))
        _load_remarks(archive, manifest.remarks)
        # SQLite changes its schema inside a transaction only if the checks were off before it.
        with (
            exclusive_lock(),
            dialects.without_write_ahead_log(),
            connection.constraint_checks_disabled(),
            transaction.atomic(),
        ):
            dialects.lift_timeouts()
            _, present = schema.present_schema()
            refuse_site_in_use(present)
            schema.drop_tables(present)
            tables = schema.create_tables(manifest.migrations)
            if tables.keys() != manifest.tables.keys():
                raise _mismatch(min(tables.keys() ^ manifest.tables.keys()))
            with dialects.without_indexes(tables):
                for name in progress(tables, "Tables"):
                    _load_table(archive, tables[name], manifest.tables[name])
            if column := dialects.broken_reference():
                raise CommandError(f"The backup's {column} names a row that it does not hold.")
    note_database(even_beside_sqlite=True)
    migrate()
    return manifest


def refuse_site_in_use(tables: schema.Tables) -> None:
    for name in sorted(tables.keys() - SELF_FILLING_TABLES):
        if QuerySet(tables[name]).exists():
            raise CommandError(
                f"This site already has data ({tables[name]._meta.verbose_name_plural}), so "
                "nothing was changed. Restore into an empty one: set MYFREDDY_DATA to a new "
                "folder, or DATABASE_URL to a new database."
            )
    if Heartbeat._meta.db_table in tables and (worker := heartbeats.living().first()):
        raise CommandError(f"This site is running ({worker}). Stop it first.")


def _load_table(archive: Archive, model: type[Model], table: Table) -> None:
    name = model._meta.db_table
    if set(table.columns) != rows.columns_of(model).keys():
        raise _mismatch(name)
    execute(f"DELETE FROM {connection.ops.quote_name(name)}")  # A migration may have added rows.
    with archive.open(TABLE.format(name)) as entry:
        lines = io.BufferedReader(entry, BLOCK_BYTES)  # type: ignore[type-var]
        try:
            count = rows.load(model, table.columns, lines)
        except (TypeError, ValueError, ValidationError) as error:
            raise CommandError(f"The backup's table {name} is damaged: {error}") from error
    if count != table.rows:
        raise _mismatch(name)
    dialects.continue_ids_after(model, table.last_id)


def _load_uploads(archive: Archive, names: Iterable[str]) -> None:
    for name in names:
        entry = UPLOAD.format(name)
        with suppress(FileNotFoundError):
            # A name's content never changes, so only a restore that was killed leaves it wrong.
            if default_storage.size(FOLDER + name) == archive.entry(entry).file_size:
                continue
            default_storage.delete(FOLDER + name)
        with archive.open(entry) as content:
            default_storage.save(FOLDER + name, File(content))


def _load_remarks(archive: Archive, names: Iterable[str]) -> None:
    for name in names:
        path = settings.DATA_FOLDER / "remarks" / name
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            with replacing(path) as file:
                file.write(archive.read(REMARKS.format(name)))


def _mismatch(table: str) -> CommandError:
    return CommandError(f"The backup's table {table} does not match its manifest or migrations.")
