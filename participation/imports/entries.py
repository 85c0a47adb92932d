"""Reading a table or a folder into entries, each of which may become an item."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from content.media.kinds import looks_like_media
from participation.imports.cells import read_id, read_mature, read_name, read_text
from participation.posting.drafts import Draft
from participation.posting.models import LONGEST_TEXT
from tablefiles import Column, TableError, open_table
from tablefiles.fortunes import holds_fortunes
from tablefiles.sources import open_text

COLUMNS = [
    Column("body", "text", "joke", "quote", "content", "κείμενο", required=True),
    Column("id", "item id", "joke id"),
    Column("title", "τίτλος"),
    Column("mature", "nsfw", "adult"),
    Column("category", "topic", "κατηγορία"),
    Column("source", "author", "πηγή"),
    Column("description", "alt text"),
    Column("media file"),
]
TEXT_SUFFIXES = {"", ".txt", ".text", ".md", ".u8"}
CLUTTER = {"thumbs.db", "desktop.ini", "__macosx"}


@dataclass(frozen=True)
class Entry:
    place: str
    """Where to find it: a line, a file or both."""
    source_id: str = ""
    draft: Draft = field(default_factory=Draft)
    category: str = ""
    media: Path | None = None
    problem: str = ""


def read_entries(path: Path, encoding: str | None, notes: list[str]) -> list[Entry]:
    if path.is_dir():
        return list(_read_folder(path, encoding, notes))
    if path.is_file() and _is_media(path):
        return [_media_entry(path, read_name(Path(path.name)))]
    return _read_table(path, encoding, notes)


def _read_table(path: Path, encoding: str | None, notes: list[str]) -> list[Entry]:
    entries: dict[tuple[int, int], Entry] = {}
    with open_table(path, COLUMNS, encoding) as table:
        for line, (body, source_id, title, mature, category, source, description, file) in table:
            entry = Entry(f"line {line}")
            try:
                entry = replace(entry, source_id=read_id(source_id))
                media = _file_beside(path, file.strip()) if file.strip() else None
                alt = read_text(description) if media else ""
                draft = Draft(read_text(title), read_text(body), alt, source, read_mature(mature))
                entry = replace(entry, draft=draft, category=category.strip(), media=media)
            except ValueError as error:
                entry = replace(entry, problem=str(error))
            entries[line, len(entries)] = entry  # Minified JSON has many rows on a line.
    for line, reason in table.bad_rows:
        entries[line, len(entries)] = Entry(f"line {line}", problem=reason)
    notes += table.notes
    return [entries[key] for key in sorted(entries)]


def _file_beside(table: Path, name: str) -> Path:
    """A table from elsewhere must not be able to publish any file on this machine."""
    path = table.parent / name
    # Unlike Path.is_file, this also answers for a name that is too long.
    if not os.path.isfile(path) or not path.resolve().is_relative_to(table.parent.resolve()):  # noqa: PTH113
        raise ValueError(f"the table's folder has no file {name[:100]!r}")
    return path


def _read_folder(folder: Path, encoding: str | None, notes: list[str]) -> Iterator[Entry]:
    for path in sorted(folder.rglob("*"), key=_as_people_sort):
        relative = path.relative_to(folder)
        if path.is_dir() or _is_clutter(path, relative):
            continue
        name = read_name(relative)
        try:
            if path.is_symlink():
                # A link in an unpacked archive could publish any file on this machine.
                if not path.resolve().is_relative_to(folder.resolve()):
                    yield Entry(name, name, problem="is a link that leads out of the folder")
            elif not path.is_file():
                yield Entry(name, name, problem="is not a regular file")
            elif _is_media(path) or path.suffix.lower() not in TEXT_SUFFIXES:
                yield _media_entry(path, name)
            else:
                yield from _read_text_file(path, name, encoding, notes)
        except (TableError, OSError, ValueError) as error:
            yield Entry(name, name, problem=str(error))


def _read_text_file(path: Path, name: str, encoding: str | None, notes: list[str]) -> list[Entry]:
    with open_text(path, encoding) as file:
        text = file.read(LONGEST_TEXT + 1)
        if file.encoding != "utf-8":
            notes.append(f"Read {name} as {file.encoding} text.")
    if not holds_fortunes(text):
        return [Entry(name, name, Draft(body=read_text(text)))]
    fortunes = _read_table(path, encoding, [])
    return [replace(fortune, place=f"{name}, {fortune.place}") for fortune in fortunes]


def _media_entry(path: Path, name: str) -> Entry:
    title = re.sub(r"[_\s-]+", " ", Path(name).stem).strip()[:200] or name
    return Entry(name, name, Draft(title=title[0].upper() + title[1:]), media=path)


def _is_media(path: Path) -> bool:
    with path.open("rb") as file:
        return looks_like_media(file)


def _is_clutter(path: Path, relative: Path) -> bool:
    is_fortune_index = path.suffix == ".dat" and path.with_suffix("").is_file()
    hidden = any(part.startswith(".") or part.lower() in CLUTTER for part in relative.parts)
    return hidden or is_fortune_index


def _as_people_sort(path: Path) -> str:
    """Puts 2.png before 10.png."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), path.as_posix().casefold())
