"""CSV and its relatives. The separator is whichever one makes a header appear."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TextIO

from tables import limits
from tables.columns import Column, Header, Rows, best_header, missing_columns
from tables.errors import BadRow
from tables.sources import read_lines
from tables.writing import unguard

# A table of one column has no separator, so commas in its text need no quotes.
NO_SEPARATOR = "\x1f"
SEPARATORS = [",", ";", "\t", "|"]


def read_delimited(text: TextIO, columns: Sequence[Column]) -> Rows:
    csv.field_size_limit(limits.ROW_CHARACTERS)
    lines = read_lines(text)
    head = list(islice(lines, limits.ROWS_ABOVE_HEADER + 1))
    candidates = [
        (Header(number, _split(line, separator), columns), separator)
        for number, line in enumerate(head, 1)
        for separator in SEPARATORS
    ]
    header = best_header(header for header, _ in candidates)
    if header is None:
        raise missing_columns(columns, (header.names for header, _ in candidates))
    line = head[header.line - 1]
    separator = max(
        (separator for other, separator in candidates if other.names == header.names),
        key=line.count,
    )
    if len(header.names) == 1:
        separator = NO_SEPARATOR
    padded = f"{separator} " in line
    below = chain(head[header.line :], lines)
    return header.pick(_parse(below, header, separator, padded))


def _split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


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
