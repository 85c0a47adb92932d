"""Reading a whole table of votes into memory, before anything is written."""

import time
from array import array
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from participation.imports.cells import OffScaleError, Scale, read_id, read_vote
from tablefiles import BadRow, Column, TableError, open_table
from tablefiles.columns import Row
from tablefiles.times import is_day_first, parse_time
from voting.bulk import VOTE, Votes

COLUMNS = [
    Column("visitor", "visitor id", "user", "user id", required=True),
    Column("item", "item id", "joke", "joke id", required=True),
    Column("vote", "rating", "value", "score", required=True),
    Column("time", "timestamp", "date"),
]
REMEMBERED_CELLS = 100_000
# With this many votes off the scale, those that happen to fit it would be misread too.
OFF_SCALE_ROWS = 20
OFF_SCALE_SHARE = 0.2
CLOCK_SLACK = 24 * 3600


@dataclass(frozen=True)
class VoteFile:
    names: list[str]
    votes: Votes
    """Here a vote's visitor is a position in `names`."""
    bad_rows: list[BadRow]
    notes: list[str]


def read_votes(
    path: Path,
    find_item: Callable[[str], int],
    *,
    scale: Scale | None = None,
    day_first: bool | None = None,
    encoding: str | None = None,
    progress: Callable[[Iterable[Row]], Iterable[Row]] = iter,
) -> VoteFile:
    now = int(time.time())
    positions: dict[str, int] = {}
    remembered = lru_cache(REMEMBERED_CELLS)

    @cache
    def order_of_dates() -> bool:
        if day_first is not None:
            return day_first
        with open_table(path, COLUMNS, encoding) as table:
            return is_day_first(table, column=3)

    @remembered
    def time_of(cell: str) -> float:
        seconds = parse_time(cell, order_of_dates).timestamp() if cell.strip() else now
        if not 0 <= seconds <= now + CLOCK_SLACK:
            raise ValueError(f"the time {cell.strip()} is before 1970 or in the future")
        return seconds

    @remembered
    def position_of(cell: str) -> int:
        if not (name := read_id(cell)):
            raise ValueError("the visitor is missing")
        return positions.setdefault(name, len(positions))

    item_of = remembered(lambda cell: find_item(read_id(cell)))
    value_of = remembered(lambda cell: read_vote(cell, scale))
    numbers = array("d")
    off_scale = 0
    with open_table(path, COLUMNS, encoding) as table:
        for line, (visitor, item, vote, when) in progress(table):
            try:
                # The visitor comes last, so that a bad row does not create one.
                numbers.extend((item_of(item), value_of(vote), time_of(when), position_of(visitor)))
            except ValueError as error:
                table.refuse(line, str(error))
                off_scale += isinstance(error, OffScaleError)

    rows = np.frombuffer(numbers).reshape(-1, 4)
    if off_scale >= max(OFF_SCALE_ROWS, OFF_SCALE_SHARE * (off_scale + len(rows))):
        raise TableError(
            f"{off_scale:,} votes are off the scale, so the file must use another "
            f"({table.bad_rows[0]}). Give its ends with --scale LOW HIGH."
        )
    votes = np.empty(len(rows), VOTE)
    votes["item"], votes["value"], votes["time"], votes["visitor"] = rows.T
    # Votes without a time keep the file's order, a microsecond apart.
    undated = np.flatnonzero(votes["time"] == now)
    votes["time"][undated] -= np.arange(len(undated))[::-1] / 1e6
    if scale is None and len(votes) >= OFF_SCALE_ROWS and votes["value"].max() <= 5:
        table.notes.append("No vote is above 5. If they are stars, undo this and add --scale 1 5.")
    return VoteFile(list(positions), votes, table.bad_rows, table.notes)
