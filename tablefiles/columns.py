"""Find the wanted columns in a header, and pick their cells out of each row."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter
from textwrap import shorten

from tablefiles.errors import BadRow, TableError

Row = tuple[int, Sequence[str]]
"""The line on which a row starts, and its cells."""

Rows = Iterator[Row | BadRow]


class Column:
    """A column that the caller wants: its name, then other names that it goes by.

    A required one may be absent if one of those named in `unless` is there. A name such as
    "flags.nsfw" also finds a key inside a JSON object.
    """

    def __init__(
        self, name: str, *aliases: str, required: bool = False, unless: Sequence[str] = ()
    ) -> None:
        self.name = name
        self.required = required
        self.unless = unless
        self._spellings = [plain_name(spelling) for spelling in (name, *aliases)]

    def find(self, names: Sequence[str]) -> list[int]:
        """The positions of this column's best spelling among a header's names."""
        plain = [plain_name(name) for name in names]
        best = next((spelling for spelling in self._spellings if spelling in plain), None)
        return [position for position, name in enumerate(plain) if name == best]


@dataclass(frozen=True)
class Header:
    line: int
    names: Sequence[str]
    columns: Sequence[Column]

    @property
    def matches(self) -> int:
        """How many of the wanted columns it has; 0 if it lacks a required one."""
        found = {column.name for column in self.columns if column.find(self.names)}
        required = ({column.name, *column.unless} for column in self.columns if column.required)
        return len(found) if all(found & names for names in required) else 0

    @property
    def unused(self) -> list[str]:
        used = self.positions()
        return [name for at, name in enumerate(self.names) if at not in used and name.strip()]

    @property
    def filled(self) -> int:
        return sum(bool(plain_name(name)) for name in self.names)

    def positions(self) -> list[int | None]:
        found = [column.find(self.names) for column in self.columns]
        for column, positions in zip(self.columns, found, strict=True):
            if len(positions) > 1:
                raise TableError(f"Line {self.line} names the column '{column.name}' twice.")
        return [positions[0] if positions else None for positions in found]

    def pick(self, rows: Iterable[tuple[int, list[str]] | BadRow]) -> Rows:
        """The wanted cells of the rows below this header."""
        width = len(self.names)
        # An absent column reads the empty cell appended to each row. Asking for that cell once
        # more makes itemgetter return a tuple even for a single column.
        wanted = itemgetter(*(-1 if at is None else at for at in self.positions()), -1)
        for row in rows:
            if isinstance(row, BadRow):
                if row.line > self.line:
                    yield row
                continue
            line, cells = row
            if line <= self.line or cells == self.names or not "".join(cells).strip():
                continue
            while len(cells) < width:
                cells.append("")
            cells.append("")
            yield line, wanted(cells)[:-1]


def best_header(candidates: Iterable[Header]) -> Header | None:
    """The candidate that names the most columns, and the first of those.

    A lone word such as "Quote" is only a title if a wider header comes next.
    """
    filled = [header for header in candidates if header.filled]
    best = max(filled, key=lambda header: header.matches, default=None)
    if not (best and best.matches):
        return None
    next_line = min((header.line for header in filled if header.line > best.line), default=None)
    wider = (each for each in filled if each.line == next_line and each.filled > 1 and each.matches)
    return next(wider, best) if best.filled == 1 else best


def missing_columns(columns: Sequence[Column], seen: Iterable[Sequence[str]]) -> TableError:
    """Explain that none of the rows `seen` is a header, quoting the one that comes closest."""
    filled = [names for names in seen if "".join(names).strip()]
    if not filled:
        return TableError("The file is empty.")
    closest = max(filled, key=lambda names: sum(bool(column.find(names)) for column in columns))
    required = [column for column in columns if column.required] or columns
    missing = " or ".join(f"'{column.name}'" for column in required if not column.find(closest))
    found = shorten(", ".join(closest)[:500], 100, placeholder="...")
    return TableError(f"No column is named {missing}. The nearest thing to a header is {found!r}.")


def note_unused(names: Iterable[str], notes: list[str]) -> None:
    if listed := ", ".join(repr(name.strip()[:100]) for name in names):
        notes.append(f"Columns that were not used: {listed}.")


def plain_name(name: str) -> str:
    """Only its letters and digits. Accents go too, since Greek drops them in capitals."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", name[:100])).casefold()
