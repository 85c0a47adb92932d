"""Tell which kind of file this is, by its content, and read it as a stream."""

import re
from collections.abc import Iterator
from pathlib import Path

from directory.links.reading.bookmarks import read_bookmarks
from directory.links.reading.dmoz import read_dmoz
from directory.links.reading.records import LinkRecord
from tablefiles import BadRow, Column, TableError, open_table
from tablefiles.sources import open_bytes

COLUMNS = [
    Column("url", "address", "link", "href", "uri", "website", required=True),
    Column("title", "name"),
    Column("description", "body", "text", "excerpt", "note"),
    Column("category", "topic", "folder"),
    Column("private"),
    Column("shared"),
]
_NO = {"0", "false", "no"}
_MARKUP = re.compile(rb"[\xef\xbb\xbf\xff\xfe\s]*<")
_BOOKMARKS = re.compile(rb"NETSCAPE-Bookmark-file|<DL\b|<li\b[^<>]*>\s*<a\b", re.IGNORECASE)


def read_records(
    path: Path, encoding: str | None, notes: list[str]
) -> Iterator[LinkRecord | BadRow]:
    """A TableError can come as late as the last record. Remarks are added to `notes`."""
    with open_bytes(path) as file:
        opening = file.read(4096).replace(b"\0", b"")  # UTF-16 then looks like the rest.
    if not _MARKUP.match(opening):
        return _read_table(path, encoding, notes)
    if b"<RDF" in opening:
        return read_dmoz(path, encoding, notes)
    if _BOOKMARKS.search(opening):
        return read_bookmarks(path, encoding, notes)
    raise TableError(f"{path.name} is neither a DMOZ dump, a bookmark export nor a table.")


def _read_table(
    path: Path, encoding: str | None, notes: list[str]
) -> Iterator[LinkRecord | BadRow]:
    with open_table(path, COLUMNS, encoding) as table:
        for line, (url, title, description, category, private, shared) in table:
            names = tuple(filter(str.strip, category.split("/")))
            is_private = private.strip().lower() not in {*_NO, ""} or shared.strip().lower() in _NO
            yield LinkRecord(line, url, title, description, names, is_private)
        notes += table.notes
    yield from table.bad_rows
