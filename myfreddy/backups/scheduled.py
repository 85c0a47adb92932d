"""Adds a backup to the folder of scheduled ones."""

from contextlib import suppress
from pathlib import Path

from django.core.files.storage import default_storage
from django.utils import timezone

from content.media.fields import FOLDER
from myfreddy.backups import dialects, rotation
from myfreddy.backups.archive import Manifest
from myfreddy.backups.writing import is_up_to_date, named_uploads, write_backup
from runtime.files import DRAFT_SUFFIX


def add_backup(folder: Path, keep: int) -> tuple[Path, Manifest]:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for abandoned in folder.glob(f".{rotation.ANY_NAME}.*{DRAFT_SUFFIX}"):
        abandoned.unlink()
    path = folder / timezone.now().strftime(rotation.NAME)
    earlier = rotation.scheduled_backups(folder)
    sizes, lost = _upload_sizes()
    manifest = _link_if_unchanged(path, earlier, lost)
    if manifest is None:
        complete = [other for other, its in earlier.items() if not its.lost_uploads]
        spare = [] if lost else [other for other in earlier if other not in complete[:1]]
        rotation.make_room(folder, sum(sizes) + dialects.database_bytes(), spare)
        path, manifest = write_backup(path)
    remaining = {other: its for other, its in earlier.items() if other != path and other.exists()}
    rotation.delete_surplus(manifest, remaining, keep)
    return path, manifest


def _upload_sizes() -> tuple[list[int], set[str]]:
    """The sizes of the uploads, and the names of those that the store does not have."""
    sizes, lost = [], set()
    for name in named_uploads():
        try:
            sizes.append(default_storage.size(FOLDER + name))
        except FileNotFoundError:
            lost.add(name)
    return sizes, lost


def _link_if_unchanged(
    path: Path, earlier: dict[Path, Manifest], lost: set[str]
) -> Manifest | None:
    """A second name for the newest backup spares an idle site from writing it again."""
    newest = next(iter(earlier), None)
    if newest and set(earlier[newest].lost_uploads) == lost and is_up_to_date(newest):
        with suppress(OSError):  # Not every file system has hard links.
            path.hardlink_to(newest)
            return earlier[newest]
    return None
