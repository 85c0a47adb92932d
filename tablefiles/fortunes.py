"""Fortune files: texts with a line of "%" between them. They fill the column "body"."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import TextIO

from tablefiles.columns import Column, Header, Rows
from tablefiles.errors import TableError
from tablefiles.sources import read_lines

DIVIDER = re.compile(r"^%%?[ \t]*(?:\r|$)", re.MULTILINE)


def holds_fortunes(text: str) -> bool:
    return DIVIDER.search(text.replace("\r", "\n")) is not None


def read_fortunes(text: TextIO, columns: Sequence[Column], notes: list[str]) -> Rows:
    header = Header(0, ["body"], columns)
    if not header.matches:
        names = ", ".join(column.name for column in columns if column.required)
        raise TableError(f"This is a fortune file, but a table is needed, with: {names}.")
    positions = header.positions()
    numbered = enumerate(read_lines(text), 1)
    for is_divider, group in groupby(numbered, lambda pair: bool(DIVIDER.match(pair[1]))):
        numbers, lines = zip(*group, strict=True)
        body = "\n".join(_as_printed(line.rstrip("\r\n")) for line in lines).strip("\n")
        if body.strip() and not is_divider:
            yield numbers[0], tuple("" if at is None else body for at in positions)


def _as_printed(line: str) -> str:
    """Old fortunes underline by typing underscores, backspacing and typing over them."""
    if "\b" not in line:
        return line
    printed: list[str] = []
    cursor = 0
    for character in line:
        if character == "\b":
            cursor = max(0, cursor - 1)
            continue
        if character != "_" or cursor == len(printed):
            printed[cursor : cursor + 1] = character
        cursor += 1
    return "".join(printed)
