"""Reading a folder of pictures, sound, video and texts."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from content.media.kinds import looks_like_media
from participation.imports.cells import read_name, read_text
from participation.imports.incoming import IncomingItem, ReadingOptions
from participation.imports.tables import COLUMNS, NAMES, read_table
from participation.posting.drafts import Draft
from participation.posting.models import LONGEST_TEXT
from tablefiles import TableError, open_table
from tablefiles.fortunes import holds_fortunes
from tablefiles.sources import open_text

TEXT_SUFFIXES = {"", ".txt", ".text", ".md", ".u8"}
TABLE_SUFFIXES = {".csv", ".tsv", ".xlsx", ".json", ".jsonl", ".ndjson"}
CLUTTER = {"thumbs.db", "desktop.ini", "__macosx"}
# Programs that know no date write 1970 or 1980.
EARLIEST_FILE = datetime(1990, 1, 1, tzinfo=UTC)


def read_folder(folder: Path, options: ReadingOptions, notes: list[str]) -> list[IncomingItem]:
    """A table with the column `media file` speaks for the files that it names."""
    paths = [
        path
        for path in sorted(folder.rglob("*"), key=_as_people_sort)
        if not (path.is_dir() or is_clutter(path, folder))
    ]
    tables = [path for path in paths if _lists_files(path, options)]
    listed = [
        replace(item, place=f"{read_name(table.relative_to(folder))}, {item.place}")
        for table in tables
        for item in read_table(table, options, notes)
    ]
    taken = {*tables, *(item.media for item in listed)}
    rest = (path for path in paths if path not in taken)
    unlisted = [item for path in rest for item in _read_file(path, folder, options, notes)]
    # Otherwise a refused row's picture would come in without its title or its mature mark.
    if lost := next((item for item in listed if item.problem and not item.media), None):
        problem = f"may belong to a refused row, so mend that first ({lost.place})"
        unlisted = [replace(item, problem=problem) if item.media else item for item in unlisted]
    return listed + unlisted


def read_media_file(path: Path, name: str) -> IncomingItem:
    title = re.sub(r"[_\s-]+", " ", Path(name).stem).strip()[:200] or name
    draft = Draft(title=title[0].upper() + title[1:])
    return IncomingItem(name, name, draft, media=path, posted=_modified(path))


def is_media(path: Path) -> bool:
    with path.open("rb") as file:
        return looks_like_media(file)


def is_clutter(path: Path, folder: Path) -> bool:
    is_fortune_index = path.suffix == ".dat" and path.with_suffix("").is_file()
    parts = path.relative_to(folder).parts
    return is_fortune_index or any(part[0] == "." or part.lower() in CLUTTER for part in parts)


def _lists_files(path: Path, options: ReadingOptions) -> bool:
    if path.suffix.lower() in TABLE_SUFFIXES and not path.is_symlink():
        with suppress(TableError), open_table(path, COLUMNS, options.encoding) as table:
            return any(cells[NAMES.index("media file")].strip() for _, cells in table)
    return False


def _read_file(
    path: Path, folder: Path, options: ReadingOptions, notes: list[str]
) -> Iterator[IncomingItem]:
    name = read_name(path.relative_to(folder))
    try:
        if path.is_symlink():
            # A link in an unpacked archive could publish any file on this machine.
            if not path.resolve().is_relative_to(folder.resolve()):
                yield IncomingItem(name, name, problem="is a link that leads out of the folder")
        elif not path.is_file():
            yield IncomingItem(name, name, problem="is not a regular file")
        elif is_media(path) or path.suffix.lower() not in TEXT_SUFFIXES:
            yield read_media_file(path, name)
        else:
            yield from _read_text_file(path, name, options, notes)
    except (TableError, OSError, ValueError) as error:
        yield IncomingItem(name, name, problem=str(error))


def _read_text_file(
    path: Path, name: str, options: ReadingOptions, notes: list[str]
) -> list[IncomingItem]:
    with open_text(path, options.encoding) as file:
        text = file.read(LONGEST_TEXT + 1)
        if file.encoding != "utf-8":
            notes.append(f"Read {name} as {file.encoding} text.")
    if not holds_fortunes(text):
        return [IncomingItem(name, name, Draft(body=read_text(text)), posted=_modified(path))]
    fortunes = read_table(path, options, [])
    return [replace(fortune, place=f"{name}, {fortune.place}") for fortune in fortunes]


def _modified(path: Path) -> datetime | None:
    modified = datetime.fromtimestamp(path.stat().st_mtime, UTC)
    return modified if modified >= EARLIEST_FILE else None


def _as_people_sort(path: Path) -> str:
    """Puts 2.png before 10.png."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), path.as_posix().casefold())
