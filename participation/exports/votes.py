"""Votes, without what could tell whose they are."""

import secrets
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from datetime import UTC, datetime
from functools import cache

from members.models import Visitor
from members.research import opted_out_ids
from runtime.limits import DAY
from runtime.queries import fetch, placeholders

VOTE_COLUMNS = ("visitor", "item", "vote", "time")
VISITORS_AT_ONCE = 100

VoteRow = tuple[int, int, int, str]


def votes_by_visitor(item_ids: Container[int]) -> Iterator[list[VoteRow]]:
    """Visitors are shuffled and numbered from 1. Within a day, their votes are in item order."""
    voters = Visitor.objects.filter(vote_revision__gt=0).values_list("pk", flat=True)
    visitor_ids = list(set(voters) - opted_out_ids())
    secrets.SystemRandom().shuffle(visitor_ids)
    number = 0
    for start in range(0, len(visitor_ids), VISITORS_AT_ONCE):
        batch = visitor_ids[start : start + VISITORS_AT_ONCE]
        votes = _read(batch, item_ids)
        for visitor_id in batch:
            if theirs := sorted(votes[visitor_id]):
                number += 1
                yield [(number, item_id, value, day) for day, item_id, value in theirs]


def _read(
    visitor_ids: Sequence[int], item_ids: Container[int]
) -> dict[int, list[tuple[str, int, int]]]:
    votes = defaultdict(list)
    for visitor_id, item_id, value, time in fetch(
        "SELECT visitor_id, item_id, value, time FROM voting_vote "
        f"WHERE visitor_id IN ({placeholders(visitor_ids)}) AND NOT void",
        visitor_ids,
    ):
        if item_id in item_ids:
            votes[visitor_id].append((_date_of(time // DAY), item_id, value))
    return votes


@cache
def _date_of(day: float) -> str:
    return datetime.fromtimestamp(day * DAY, UTC).date().isoformat()
