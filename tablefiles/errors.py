"""The two ways in which reading goes wrong: a whole file, or one row of it."""

from typing import NamedTuple


class TableError(Exception):
    """The file cannot be understood. The message is meant for whoever brought it."""


class BadRow(NamedTuple):
    line: int
    reason: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.reason}"
