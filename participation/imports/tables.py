"""Reading a table of items."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import cache
from pathlib import Path

from django.utils import timezone

from members.models import SiteSettings
from participation.imports.authors import named_author
from participation.imports.cells import is_no, read_id, read_mature, read_text, unescape_entities
from participation.imports.incoming import IncomingItem, ReadingOptions
from participation.posting.drafts import Draft
from tablefiles import Column, open_table
from tablefiles.sources import file_within
from tablefiles.times import UNIX_EPOCH, is_day_first, parse_time

COLUMNS = [
    Column(
        "body", "text", "joke", "quote", "content", "κείμενο",
        required=True, unless=("setup", "media file"),
    ),
    Column("setup", "question"),
    Column("punchline", "delivery", "answer"),
    Column("id", "item id", "joke id"),
    Column("title", "τίτλος"),
    Column("mature", "nsfw", "adult", "over 18"),
    Column("flags.nsfw", "flags.adult", "flags.mature"),
    Column("flags.explicit"),
    Column("safe"),
    Column("category", "topic", "κατηγορία"),
    Column("source", "author", "πηγή"),
    Column("description", "alt text"),
    Column("media file"),
    Column("date", "posted", "added", "created", "created at", "created utc", "ημερομηνία"),
    Column("uploader", "posted by"),
]  # fmt: skip
NAMES = [column.name for column in COLUMNS]
TEXTS = ("body", "setup", "punchline", "title", "description", "source", "category")
MATURE_FLAGS = ("mature", "flags.nsfw", "flags.explicit")


def read_table(path: Path, options: ReadingOptions, notes: list[str]) -> list[IncomingItem]:
    @cache
    def day_first() -> bool:
        if options.day_first is not None:
            return options.day_first
        with open_table(path, COLUMNS, options.encoding) as table:
            return is_day_first(table, NAMES.index("date"))

    by_line: list[tuple[int, IncomingItem]] = []
    undated: list[str] = []
    with open_table(path, COLUMNS, options.encoding) as table:
        for line, cells in table:
            row = dict(zip(NAMES, cells, strict=True))
            item = _item(f"line {line}", row, path.parent)
            try:
                item = replace(item, posted=_posted(row["date"], day_first))
            except ValueError as error:
                undated.append(f"line {line}: {error}")
            by_line.append((line, item))
    by_line += [(line, IncomingItem(f"line {line}", problem=why)) for line, why in table.bad_rows]
    notes += table.notes
    if undated:
        notes.append(f"Dated today, for want of a usable date: {len(undated):,} ({undated[0]}).")
    return [item for _, item in sorted(by_line, key=lambda pair: pair[0])]


def _item(place: str, row: dict[str, str], folder: Path) -> IncomingItem:
    source_id, media = "", None
    try:
        source_id = read_id(row["id"])
        media = _file(folder, row["media file"].strip())
        text = {name: unescape_entities(read_text(row[name])) for name in TEXTS}
        opening = text["body"] if text["body"].strip() else text["setup"]
        draft = Draft(
            title=text["title"],
            body="\n".join(part for part in (opening, text["punchline"]) if part.strip()),
            description=text["description"] if media else "",
            source=text["source"],
            mature=any(read_mature(row[flag]) for flag in MATURE_FLAGS) or is_no(row["safe"]),
        )
    except ValueError as error:
        return IncomingItem(place, source_id, media=media, problem=str(error))
    author = named_author(row["uploader"])
    return IncomingItem(place, source_id, draft, text["category"].strip(), media, author=author)


def _file(folder: Path, name: str) -> Path | None:
    path = file_within(folder, name) if name else None
    if name and not path:
        raise ValueError(f"the table's folder has no file {name[:100]!r}")
    return path


def _posted(cell: str, day_first: Callable[[], bool]) -> datetime | None:
    if not cell.strip():
        return None
    posted = parse_time(cell, day_first, SiteSettings.current().zone)
    if not UNIX_EPOCH <= posted <= timezone.now():
        raise ValueError(f"{cell.strip()} is before 1970 or in the future")
    return posted
