"""Which earlier backups a new one may replace, and how backups leave room for the site."""

import shutil
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from django.core.management import CommandError
from django.utils import timezone

from content.models import Item
from members.models import Visitor
from myfreddy.backups import dialects
from myfreddy.backups.archive import Manifest, manifest_of
from runtime.heartbeats import key_fingerprint

NAME = "scheduled-%Y-%m-%d-%H%M%S.zip"
ANY_NAME = "scheduled-????-??-??-??????.zip"
# A scheduled backup leaves this much of its disk free: a tenth, and 5 GB of a large one.
RESERVED_SHARE, MOST_RESERVED_BYTES = 0.1, 5 * 10**9


def is_of_this_site(earlier: Manifest) -> bool:
    """With a forgotten setting a command opens a new, empty site, and would back that up."""
    return earlier.key_fingerprint == key_fingerprint() and all(
        earlier.tables[model._meta.db_table].last_id <= dialects.last_id(model)
        for model in (Item, Visitor)
        if model._meta.db_table in earlier.tables
    )


def may_replace(new: Manifest, earlier: Manifest) -> bool:
    """An incomplete backup replaces only another that cannot supply any of what it lacks."""
    return not new.lost_uploads or (
        bool(earlier.lost_uploads) and set(new.lost_uploads).isdisjoint(earlier.uploads)
    )


def scheduled_backups(folder: Path) -> dict[Path, Manifest]:
    """This site's, newest first. Those dated by a clock that was ahead count as the oldest."""
    now = timezone.now().strftime(NAME)
    paths = sorted(folder.glob(ANY_NAME), key=lambda path: (path.name <= now, path), reverse=True)
    manifests = {path: manifest_of(path) for path in paths}
    return {path: found for path, found in manifests.items() if found and is_of_this_site(found)}


def delete_surplus(new: Manifest, earlier: dict[Path, Manifest], keep: int) -> None:
    """Leave `keep` backups with the new one, and any others that it may not replace."""
    replaceable = [path for path, manifest in earlier.items() if may_replace(new, manifest)]
    complete_first = sorted(replaceable, key=lambda path: bool(earlier[path].lost_uploads))
    for path in complete_first[keep - 1 :]:
        path.unlink(missing_ok=True)


def make_room(folder: Path, size: int, spare: list[Path]) -> None:
    """Delete as many of `spare` as it takes, last first, unless even all would be too few."""
    wanted = size + min(RESERVED_SHARE * shutil.disk_usage(folder).total, MOST_RESERVED_BYTES)
    free = shutil.disk_usage(folder).free
    if free + _bytes_freed_by(spare) < wanted:
        raise CommandError(
            f"There is no room for a backup in {folder}: it needs {wanted / 1e6:,.0f} MB with a "
            f"reserve for the site, and {free / 1e6:,.0f} MB are free. Make room, or set "
            "MYFREDDY_BACKUPS to a folder on another disk."
        )
    for path in reversed(spare):
        if shutil.disk_usage(folder).free < wanted:
            path.unlink(missing_ok=True)


def _bytes_freed_by(paths: Iterable[Path]) -> int:
    """A file with several names is freed only with the last of them."""
    files = [path.stat() for path in paths]
    names = Counter(file.st_ino for file in files)
    freed = {file.st_ino: file.st_size for file in files if names[file.st_ino] == file.st_nlink}
    return sum(freed.values())
