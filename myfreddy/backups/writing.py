"""Writes a backup while the site serves."""

import shutil
from collections.abc import Callable, Iterable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.conf import settings
from django.core.files.storage import default_storage
from django.core.management import CommandError
from django.db.models import Model
from django.utils import timezone

from content.media.fields import FILE_FIELDS, FOLDER
from content.models import Item
from myfreddy.backups import dialects, rows
from myfreddy.backups.archive import (
    FORMAT,
    MANIFEST,
    REMARKS,
    TABLE,
    UPLOAD,
    Manifest,
    Table,
    manifest_of,
)
from myfreddy.backups.schema import present_schema
from runtime.files import replacing
from runtime.heartbeats import key_fingerprint

Progress = Callable[[Iterable[str], str], Iterable[str]]

# Their rows are stale by the time of any restore.
FLEETING_TABLES = {"myfreddy_cacheentry", "runtime_heartbeat"}


def write_backup(path: Path, progress: Progress = lambda steps, label: steps) -> Manifest:
    if not path.parent.is_dir():
        raise CommandError(f"There is no folder {path.parent}.")
    if path.exists() and (not path.is_file() or path.stat().st_size):
        _refuse_to_lose(path)
    with replacing(path) as file, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        manifest = _add_site(archive, progress)
        archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))
    return manifest


def _refuse_to_lose(path: Path) -> None:
    """With a forgotten setting a command opens a new, empty site, and would back that up."""
    earlier = manifest_of(path) if path.is_file() else None
    if earlier is None:
        raise CommandError(f"{path} exists and is not a backup. Name another file.")
    items = earlier.tables.get(Item._meta.db_table)
    has_fewer_ids = items and items.last_id > dialects.last_id(Item)
    if has_fewer_ids or earlier.key_fingerprint != key_fingerprint():
        raise CommandError(
            f"{path} seems to be a backup of another site, so it was not replaced. "
            "Check MYFREDDY_DATA and DATABASE_URL, or name another file."
        )


def _add_site(archive: ZipFile, progress: Progress) -> Manifest:
    """The rows of one moment, with every file that they name.

    Files go first, so that the snapshot is short. If one that it names is deleted before it can be
    copied, a new snapshot no longer names it; one that is still named was lost beforehand.
    """
    tried = _named_uploads()
    absent = _add_uploads(archive, progress(sorted(tried), "Uploads"))
    while True:
        with dialects.snapshot():
            named = _named_uploads()
            just_deleted = _add_uploads(archive, named - tried)
            tried |= named
            absent |= just_deleted
            if just_deleted:
                continue
            migrations, tables = present_schema()
            return Manifest(
                format=FORMAT,
                created=timezone.now(),
                key_fingerprint=key_fingerprint(),
                migrations=list(migrations),
                tables={
                    name: _add_table(archive, tables[name]) for name in progress(tables, "Tables")
                },
                uploads=sorted(named - absent),
                lost_uploads=sorted(named & absent),
                remarks=_add_remarks(archive),
            )


def _named_uploads() -> set[str]:
    items = Item.objects.exclude(**dict.fromkeys(FILE_FIELDS, ""))
    return {name for names in items.values_list(*FILE_FIELDS) for name in names if name}


def _add_uploads(archive: ZipFile, names: Iterable[str]) -> set[str]:
    """Returns those that the store does not have."""
    absent = set()
    for name in names:
        try:
            source = default_storage.open(FOLDER + name)
        except FileNotFoundError:
            absent.add(name)
            continue
        uncompressed = ZipInfo(UPLOAD.format(name))
        with source, archive.open(uncompressed, "w", force_zip64=True) as entry:
            shutil.copyfileobj(source, entry)
    return absent


def _add_table(archive: ZipFile, model: type[Model]) -> Table:
    name, count = model._meta.db_table, 0
    with archive.open(TABLE.format(name), "w", force_zip64=True) as entry:
        for size, line in () if name in FLEETING_TABLES else rows.dump(model):
            entry.write(line)
            count += size
    return Table(columns=list(rows.columns_of(model)), rows=count, last_id=dialects.last_id(model))


def _add_remarks(archive: ZipFile) -> list[str]:
    paths = [path for path in (settings.DATA_FOLDER / "remarks").glob("[!.]*") if path.is_file()]
    for path in paths:
        archive.writestr(REMARKS.format(path.name), path.read_bytes())
    return [path.name for path in paths]
