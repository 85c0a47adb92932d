"""CSV and its relatives. The separator is whichever one makes a header appear."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TextIO

from tablefiles import limits
from tablefiles.columns import Column, Header, Rows, best_header, missing_columns, note_unused
from tablefiles.errors import BadRow
from tablefiles.sources import read_lines
from tablefiles.writing import unguard

# A table of one column has no separator, so commas in its text need no quotes.
NO_SEPARATOR = "\x1f"
SEPARATORS = [",", ";", "\t", "|"]
# A spreadsheet's headings may be wrapped.
LINES_IN_HEADER = 10


def read_delimited(text: TextIO, columns: Sequence[Column], notes: list[str]) -> Rows:
    csv.field_size_limit(limits.ROW_CHARACTERS)
    lines = read_lines(text)
    head = list(islice(lines, limits.ROWS_ABOVE_HEADER + 1))
    candidates = [
        (_header_at(start, head, separator, columns), separator, line)
        for start, line in enumerate(head)
        for separator in SEPARATORS
    ]
    header = best_header(header for header, *_ in candidates)
    if header is None:
        raise missing_columns(columns, (header.names for header, *_ in candidates))
    _, separator, line = max(
        (candidate for candidate in candidates if candidate[0] == header),
        key=lambda candidate: candidate[2].count(candidate[1]),
    )
    if len(header.names) == 1:
        separator = NO_SEPARATOR
    padded = f"{separator} " in line
    note_unused(header.unused, notes)
    below = chain(head[header.line :], lines)
    return header.pick(_parse(below, header, separator, padded))


def has_header(head: list[str], columns: Sequence[Column]) -> bool:
    """Whether a line is a header, or the first one is meant as one but lacks a column."""
    headers = [
        _header_at(start, head, separator, columns)
        for start in range(len(head))
        for separator in SEPARATORS
    ]
    first = [header for header in headers if header.line == 1 and header.filled > 1]
    return any(header.matches for header in headers) or any(
        column.find(header.names) for header in first for column in columns
    )


def _header_at(start: int, head: list[str], separator: str, columns: Sequence[Column]) -> Header:
    """Its line is the last one that it takes up."""
    lines = head[start : start + LINES_IN_HEADER]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        names = next(reader)
    except csv.Error:  # A stray quotation mark must not swallow the lines below.
        reader = csv.reader(lines[:1], delimiter=separator, skipinitialspace=True)
        names = next(reader)
    return Header(start + reader.line_num, names, columns)


def _parse(
    lines: Iterator[str], header: Header, separator: str, padded: bool
) -> Iterator[tuple[int, list[str]] | BadRow]:
    """Parse strictly, and after a stray quotation mark read again the lines that it swallowed."""
    width = len(header.names)
    number = header.line + 1
    taken: list[str] = []
    swallowed: deque[str] = deque()
    doubtful_until = 0

    def feed() -> Iterable[str]:
        while swallowed:
            taken.append(swallowed.popleft())
            yield taken[-1]
        for line in lines:
            taken.append(line)
            yield line

    while True:
        try:
            for cells in csv.reader(
                feed(), delimiter=separator, skipinitialspace=padded, strict=True
            ):
                if len(cells) > width and "".join(cells[width:]).strip():
                    yield BadRow(number, _wrong_width(cells, width, separator))
                elif number < doubtful_until and 0 < len(cells) < width:
                    yield BadRow(number, "seems to be part of the broken row above")
                elif len(taken) > 1 or "'" in taken[0]:
                    yield number, [unguard(cell) for cell in cells]
                else:
                    yield number, cells
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            as_typed = taken[0].rstrip("\r\n").split(separator)
            if separator in ("\t", NO_SEPARATOR) and len(taken) == 1 and len(as_typed) == width:
                yield number, as_typed  # Such files are often written with no quoting at all.
            elif number < doubtful_until or len(taken) == 1:
                # No line is read a third time, which keeps the work linear.
                last = f" (to line {number + len(taken) - 1})" if len(taken) > 1 else ""
                yield BadRow(number, f"has a stray quotation mark{last}")
                number += len(taken) - 1
            else:
                yield BadRow(number, "has a quotation mark that is not closed properly")
                swallowed.extend(taken[1:])
                doubtful_until = number + len(taken)
            number += 1
            taken.clear()


def _wrong_width(cells: list[str], width: int, separator: str) -> str:
    return (
        f"has {len(cells)} cells but the header has {width}; "
        f"text that holds {separator!r} needs quotation marks around it"
    )
