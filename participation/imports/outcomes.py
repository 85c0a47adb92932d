"""What became of each entry, and the report that says so."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import TextIO

from participation.imports.entries import Entry
from tablefiles import write_table


class Fate(StrEnum):
    ADDED = "added"
    REPOST = "repost"
    DUPLICATE = "duplicate"
    REFUSED = "refused"


@dataclass
class Outcome:
    entry: Entry
    fate: Fate = Fate.REFUSED
    item_id: int | None = None
    detail: str | int = ""

    def refuse(self, reason: str) -> None:
        self.detail = f"{self.entry.place}: {reason}"


def write_report(file: TextIO, outcomes: Iterable[Outcome]) -> None:
    rows = (
        (each.entry.source_id or each.entry.place, each.item_id, each.fate.value, each.detail)
        for each in outcomes
    )
    write_table(file, ["source_id", "id", "status", "detail"], rows)
