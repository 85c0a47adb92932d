"""Reading whatever the operator brings: a chat's export, a table, a folder, or a ZIP of one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from chatfiles import read_chats
from members.models import SiteSettings
from participation.imports.cells import read_name
from participation.imports.chats import contents_of
from participation.imports.folders import (
    TABLE_SUFFIXES,
    is_clutter,
    is_media,
    read_folder,
    read_media_file,
)
from participation.imports.incoming import Contents, ReadingOptions
from participation.imports.scratch import scratch_folder
from participation.imports.tables import read_table
from tablefiles import TableError
from tablefiles.archives import is_archive, unpack


@contextmanager
def open_contents(path: Path, options: ReadingOptions) -> Iterator[Contents]:
    """Raises TableError. The files of an archive last until the block ends."""
    with scratch_folder() as scratch:
        try:
            if is_archive(path):
                unpack(path, scratch, SiteSettings.current().zone)
                path = _without_wrapping(scratch)
            contents = _read(path, options)
        except OSError as error:
            raise TableError(f"Cannot read {error.filename or path}: {error.strerror}.") from error
        yield contents


def _read(path: Path, options: ReadingOptions) -> Contents:
    if chats := read_chats(path, options.encoding, options.day_first, SiteSettings.current().zone):
        return contents_of(chats, options)
    notes: list[str] = []
    if path.is_dir():
        return Contents(read_folder(path, options, notes), notes)
    if path.is_file() and is_media(path):
        return Contents([read_media_file(path, read_name(Path(path.name)))], notes)
    return Contents(read_table(path, options, notes), notes)


def _without_wrapping(folder: Path) -> Path:
    """The one folder or table that an archive holds, if it holds nothing else."""
    inside = [path for path in folder.iterdir() if not is_clutter(path, folder)]
    is_alone = len(inside) == 1 and (
        inside[0].is_dir() or inside[0].suffix.lower() in {*TABLE_SUFFIXES, ".txt"}
    )
    return inside[0] if is_alone else folder
