"""Tell a file's format and read it row by row."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from tablefiles import limits
from tablefiles.archives import ZIP_SIGNATURE
from tablefiles.columns import Column, Row, Rows
from tablefiles.delimited import read_delimited
from tablefiles.errors import BadRow, TableError
from tablefiles.fortunes import holds_fortunes, read_fortunes
from tablefiles.json_rows import read_json, read_json_lines
from tablefiles.plain_text import is_plain_text, read_plain_text
from tablefiles.sources import open_bytes, open_text
from tablefiles.workbooks import read_workbook

OLD_EXCEL_SIGNATURE = b"\xd0\xcf\x11\xe0"

Reader = Callable[[TextIO, Sequence[Column], list[str]], Rows]


class Table:
    """Yields each good row once, as (line, cells), and keeps the bad ones in `bad_rows`.

    `notes` are remarks on the file for whoever brought it, complete once the last row is read.
    """

    def __init__(self, rows: Rows, notes: list[str]) -> None:
        self._rows = rows
        self.notes = notes
        self.bad_rows: list[BadRow] = []

    def __iter__(self) -> Iterator[Row]:
        for row in self._rows:
            if isinstance(row, BadRow):
                self.refuse(*row)
            elif "\0" in "".join(row[1]):
                self.refuse(row[0], "holds a NUL character")
            else:
                yield row

    def refuse(self, line: int, reason: str) -> None:
        self.bad_rows.append(BadRow(line, reason))
        if len(self.bad_rows) > limits.BAD_ROWS:
            raise TableError(
                f"More than {limits.BAD_ROWS:,} rows are bad, beginning with {self.bad_rows[0]}."
            )


@contextmanager
def open_table(
    path: Path | str, columns: Sequence[Column], encoding: str | None = None
) -> Iterator[Table]:
    """Each row has one cell per wanted column: the text as typed, or "" where there is none.

    A TableError can come as late as the last row, so read to the end before changing anything.
    """
    path = Path(path)
    notes: list[str] = []
    with open_bytes(path) as file:
        signature = file.read(4)
        if signature == OLD_EXCEL_SIGNATURE:
            raise TableError("This is an .xls or a locked workbook. Save it as .xlsx or CSV.")
        if signature == ZIP_SIGNATURE:
            yield Table(read_workbook(file, columns, notes), notes)
            return
    with open_text(path, encoding) as text:
        if text.encoding != "utf-8":
            notes.append(f"Read as {text.encoding} text.")
        start = text.tell()
        read = _choose_reader(path, text.read(limits.MEGABYTE), columns)
        text.seek(start)
        yield Table(read(text, columns, notes), notes)


def _choose_reader(path: Path, opening: str, columns: Sequence[Column]) -> Reader:
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if suffix in (".csv", ".tsv"):
        return read_delimited
    if re.match(r"\s*\{.*\}\s*\n\s*\{", opening):
        return read_json_lines
    if suffix in (".jsonl", ".ndjson"):
        return read_json if re.match(r"\s*(\[|\{\s*\n)", opening) else read_json_lines
    if suffix != ".json" and holds_fortunes(opening):
        return read_fortunes
    if suffix == ".json" or re.match(r'\s*(\{|\[\s*["{\]/])', opening):
        return read_json
    if suffix == ".txt" and is_plain_text(opening, columns):
        return read_plain_text
    return read_delimited
