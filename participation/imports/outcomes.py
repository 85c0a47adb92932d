"""What became of each row, file or message, and the report that says so."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import TextIO

from participation.imports.incoming import IncomingItem
from tablefiles import write_table


class RowStatus(StrEnum):
    ADDED = "added"
    REPOST = "repost"
    DUPLICATE = "duplicate"
    REFUSED = "refused"


@dataclass
class Outcome:
    incoming: IncomingItem
    status: RowStatus = RowStatus.REFUSED
    item_id: int | None = None
    detail: str | int = ""

    def refuse(self, reason: str) -> None:
        self.status, self.item_id = RowStatus.REFUSED, None
        self.detail = f"{self.incoming.place}: {reason}"


def write_report(file: TextIO, outcomes: Iterable[Outcome]) -> None:
    rows = (
        (
            each.incoming.source_id or each.incoming.place,
            each.item_id,
            each.status.value,
            each.detail,
        )
        for each in outcomes
    )
    write_table(file, ["source_id", "id", "status", "detail"], rows)
