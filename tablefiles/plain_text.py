"""A text file without a header: one text a line or a paragraph. They fill the column "body"."""

from collections.abc import Sequence
from itertools import groupby
from statistics import median
from typing import TextIO

from tablefiles import limits
from tablefiles.columns import Column, Header, Rows
from tablefiles.delimited import has_header
from tablefiles.sources import read_lines

# Longer runs of lines are lists, which a blank line only divides into sections.
LINES_IN_A_PARAGRAPH = 8


def is_plain_text(opening: str, columns: Sequence[Column]) -> bool:
    lines = opening.splitlines()[: limits.ROWS_ABOVE_HEADER + 1]
    filled = [line.strip() for line in lines if line.strip()]
    is_table = all("\t" in line for line in filled) or has_header(lines, columns)
    return bool(Header(0, ["body"], columns).matches) and not is_table


def read_plain_text(text: TextIO, columns: Sequence[Column], notes: list[str]) -> Rows:
    start = text.tell()
    runs = groupby(text.read(limits.MEGABYTE).splitlines(), lambda line: bool(line.strip()))
    lengths = [len(list(lines)) for is_filled, lines in runs if is_filled]
    by_paragraph = len(lengths) > 1 and median(lengths) <= LINES_IN_A_PARAGRAPH
    notes.append(f"It has no header, so each {'paragraph' if by_paragraph else 'line'} is a text.")
    text.seek(start)
    positions = Header(0, ["body"], columns).positions()
    numbered = enumerate(read_lines(text), 1)
    for _, group in groupby(
        numbered, lambda pair: not pair[1].strip() if by_paragraph else pair[0]
    ):
        numbers, lines = zip(*group, strict=True)
        body = "\n".join(line.rstrip("\r\n") for line in lines)
        if body.strip():
            yield numbers[0], tuple("" if at is None else body for at in positions)
