"""Writes a backup while the site serves."""

import shutil
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import reduce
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
    open_checked,
)
from myfreddy.backups.rotation import is_of_this_site, may_replace
from myfreddy.backups.schema import present_schema
from runtime.files import draft_of
from runtime.heartbeats import key_fingerprint

Progress = Callable[[Iterable[str], str], Iterable[str]]

# Their rows are stale by the time of any restore.
FLEETING_TABLES = {"myfreddy_cacheentry", "runtime_heartbeat"}
# What a site fills by itself before anyone uses it. A row in any other table is somebody's data.
SELF_FILLING_TABLES = FLEETING_TABLES | {
    "auth_permission", "directory_storedpart", "directory_storedtree", "django_content_type",
    "backups_backupschedule", "search_encoderstate", "search_itemvector", "search_phrasevector",
    "runtime_queuedjob", "runtime_revision", "search_snapshot", "taste_modelpart", "taste_training",
}  # fmt: skip


def write_backup(
    path: Path, progress: Progress = lambda steps, label: steps
) -> tuple[Path, Manifest]:
    """Returns where it went: beside an earlier backup at `path`, if it may not replace that."""
    earlier = _earlier_backup(path)
    with draft_of(path) as draft:
        with ZipFile(draft.file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            manifest = _add_site(archive, progress)
            archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))
        number = 0
        while earlier and not may_replace(manifest, earlier):
            number += 1
            draft.path = path.with_stem(f"{path.stem}-incomplete-{number}")
            earlier = _earlier_backup(draft.path)
    return draft.path, manifest


def is_up_to_date(path: Path) -> bool:
    """Whether this backup is sound, and a new one would hold the same data."""
    with suppress(CommandError), open_checked(path) as (archive, manifest), dialects.snapshot():
        migrations, tables = present_schema()
        remarks = {name: archive.read(REMARKS.format(name)) for name in manifest.remarks}
        return (
            manifest.migrations == list(migrations)
            and remarks == _remarks()
            and all(
                _checksum(tables[name]) == archive.entry(TABLE.format(name)).CRC
                for name in sorted(tables.keys() - SELF_FILLING_TABLES)
            )
        )
    return False


def _checksum(model: type[Model]) -> int:
    return reduce(lambda checksum, batch: zlib.crc32(batch[1], checksum), rows.dump(model), 0)


def _earlier_backup(path: Path) -> Manifest | None:
    """Raises if the file is something that no backup may replace."""
    if not path.parent.is_dir():
        raise CommandError(f"There is no folder {path.parent}.")
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return None
    earlier = manifest_of(path) if path.is_file() else None
    if earlier is None:
        raise CommandError(f"{path} exists and is not a backup. Name another file.")
    if not is_of_this_site(earlier):
        raise CommandError(
            f"{path} seems to be a backup of another site, so it was not replaced. "
            "Check MYFREDDY_DATA and DATABASE_URL, or name another file."
        )
    return earlier


def _add_site(archive: ZipFile, progress: Progress) -> Manifest:
    """The rows of one moment, with every file that they name.

    Files go first, so that the snapshot is short. If one that it names is deleted before it can be
    copied, a new snapshot no longer names it; one that is still named was lost beforehand.
    """
    tried = named_uploads()
    absent = _add_uploads(archive, progress(sorted(tried), "Uploads"))
    while True:
        with dialects.snapshot():
            named = named_uploads()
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


def named_uploads() -> set[str]:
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
    remarks = _remarks()
    for name, content in remarks.items():
        archive.writestr(REMARKS.format(name), content)
    return list(remarks)


def _remarks() -> dict[str, bytes]:
    paths = (settings.DATA_FOLDER / "remarks").glob("[!.]*")
    return {path.name: path.read_bytes() for path in paths if path.is_file()}
