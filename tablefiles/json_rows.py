"""JSON and JSON Lines: one object a row, or just its text."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TextIO

from tablefiles import limits
from tablefiles.columns import Column, Header, Row, Rows, missing_columns, note_unused
from tablefiles.errors import BadRow, TableError
from tablefiles.sources import read_lines

# Numbers stay as they were typed, so an id of 1.10 is not 1.1.
DECODER = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False
)
BETWEEN_VALUES = re.compile(r"(?:[\s,]+|//.*\n)*+")
MOST_UNUSED_KEYS = 1000
SURROGATE = re.compile("[\ud800-\udfff]")

Values = Iterator[tuple[int, object] | BadRow]


def read_json(text: TextIO, columns: Sequence[Column], notes: list[str]) -> Rows:
    return _pick(_Document(text, columns).values(), columns, notes)


def read_json_lines(text: TextIO, columns: Sequence[Column], notes: list[str]) -> Rows:
    return _pick(_values_by_line(text), columns, notes)


def _values_by_line(text: TextIO) -> Values:
    for number, line in enumerate(read_lines(text), 1):
        if not BETWEEN_VALUES.fullmatch(line):
            try:
                yield number, DECODER.decode(line)
            except json.JSONDecodeError as error:
                yield BadRow(number, f"is not valid JSON ({error.msg}, column {error.colno})")
            except RecursionError:
                yield BadRow(number, "is nested too deeply")


class _Document:
    """Walks a list of any length, holding little more than one of its values in memory."""

    def __init__(self, text: TextIO, columns: Sequence[Column]) -> None:
        self.text = text
        self.columns = columns
        self.buffer = ""
        self.position = 0
        self.line = 1

    def values(self) -> Values:
        while start := self._peek():
            if start == "[":
                yield from self._list()
                continue
            line, value = self.line, self._decode()
            if rows := self._wrapped_rows(value):
                yield from enumerate(rows, 1)  # Their lines are unknown, so count rows.
            else:
                yield line, value

    def _list(self) -> Values:
        self._advance(self.position + 1)
        while self._peek() != "]":
            yield self.line, self._decode()
        self._advance(self.position + 1)

    def _wrapped_rows(self, value: object) -> list[object]:
        """The list in a document such as {"count": 2, "jokes": [...]}."""
        if not isinstance(value, dict) or Header(0, list(value), self.columns).matches:
            return []
        return max((each for each in value.values() if isinstance(each, list)), key=len, default=[])

    def _peek(self) -> str:
        while True:
            gap = BETWEEN_VALUES.match(self.buffer, self.position)
            self._advance(gap.end() if gap else self.position)
            if self.position < len(self.buffer) or not self._read_more():
                return self.buffer[self.position : self.position + 1]

    def _decode(self) -> object:
        while True:
            try:
                value, end = DECODER.raw_decode(self.buffer, self.position)
            except json.JSONDecodeError as error:
                line = self.line + self.buffer.count("\n", self.position, error.pos)
                cut_short = error.msg.startswith("Unterminated") or error.pos > len(self.buffer) - 9
                if not (cut_short and self._read_more()):
                    raise TableError(f"Line {line} is not valid JSON: {error.msg}.") from error
            except RecursionError as error:
                raise TableError(f"The value on line {self.line} is nested too deeply.") from error
            else:
                self._advance(end)
                return value

    def _advance(self, position: int) -> None:
        self.line += self.buffer.count("\n", self.position, position)
        self.position = position

    def _read_more(self) -> bool:
        rest = self.buffer[self.position :]
        if len(rest) >= limits.JSON_VALUE_CHARACTERS:
            raise TableError(
                f"The value on line {self.line} is longer than "
                f"{limits.JSON_VALUE_CHARACTERS:,} characters. Save the rows as a plain list."
            )
        more = self.text.read(max(limits.MEGABYTE, len(rest)))
        self.buffer, self.position = rest + more, 0
        return bool(more)


def _pick(values: Values, columns: Sequence[Column], notes: list[str]) -> Rows:
    unused: dict[str, None] = {}

    @lru_cache(maxsize=256)
    def find_keys(names: tuple[str, ...]) -> list[str | None] | None:
        header = Header(line, names, columns)
        if not header.matches:
            return None
        if len(unused) < MOST_UNUSED_KEYS:
            unused.update(dict.fromkeys(header.unused))
        return [None if at is None else names[at] for at in header.positions()]

    required = [column.name for column in columns if column.required]
    nested = {column.name.partition(".")[0] for column in columns if "." in column.name}
    understood = False
    problem = TableError("The file is empty.")
    for row in values:
        if isinstance(row, BadRow):
            problem = TableError(f"No row could be read; {row}.")
            yield row
            continue
        line, value = row
        if isinstance(value, str) and len(required) == 1:
            value = {required[0]: value}
        if not isinstance(value, dict):
            problem = TableError("The rows must be JSON objects, with a key for each column.")
            yield BadRow(line, "is not a JSON object")
        elif keys := find_keys(tuple(value := _flattened(value, nested))):
            understood = True
            yield _as_row(line, [key and value[key] for key in keys], columns)
        elif value:
            problem = missing_columns(columns, [list(value)])
            yield BadRow(line, f"needs the keys: {', '.join(required)}")
    if not understood:
        raise problem
    note_unused(unused, notes)


def _flattened(row: dict[str, object], nested: set[str]) -> dict[str, object]:
    """{"flags": {"nsfw": true}} and {"flags": ["nsfw"]} both become {"flags.nsfw": true}."""
    for key in [key for key in row if key.lower() in nested] if nested else ():
        inner = row[key]
        if isinstance(inner, list):
            inner = {name: True for name in inner if isinstance(name, str)}
        if isinstance(inner, dict):
            del row[key]
            row |= {f"{key}.{name}": value for name, value in inner.items()}
    return row


def _as_row(line: int, values: list[object], columns: Sequence[Column]) -> Row | BadRow:
    cells = []
    for column, value in zip(columns, values, strict=True):
        if isinstance(value, dict | list):
            return BadRow(line, f"'{column.name}' holds a list or an object, not text")
        cell = "" if value is None else str(value)
        if SURROGATE.search(cell):
            return BadRow(line, f"'{column.name}' holds half of a Unicode character")
        cells.append(cell)
    return line, tuple(cells)
