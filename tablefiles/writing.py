"""Write CSV whose text no spreadsheet will run as a formula."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import Protocol

# Text that already starts with apostrophes gets one more, so that taking one off is exact.
FORMULA = re.compile(r"['\s]*+[=+\-@]|'*+[\t\r]")


class Writable(Protocol):
    def write(self, text: str, /) -> object: ...


def write_table(file: Writable, header: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    """Open `file` with newline="". Numbers are written as they are, and None as nothing."""
    writer = csv.writer(file)
    writer.writerow(header)
    writer.writerows(
        [guard(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )


def guard(text: str) -> str:
    return f"'{text}" if FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA.match(text, 1) else text
