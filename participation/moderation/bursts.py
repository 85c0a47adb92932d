"""Detects vote brigading among the newest votes.

A crowd is either everyone on one network, or all the visitors who have voted on little else.
It is suspect when many of its votes on one item, and nearly all of them, lie at one end of the
scale. A classroom disagrees too much for that.
"""

import time
from collections import defaultdict
from datetime import UTC, datetime

from django.db.models import Avg, Count, Max, Min

from participation.moderation.models import Burst
from runtime.limits import DAY
from voting.models import Vote

NEWEST_VOTES = 20_000
SMALLEST_BURST = 10
LARGEST_BURST = 10_000  # With the newest votes, still within SQLite's 32,766 parameters.
ONE_SIDED = 0.8
# A visitor's revision grows with each vote, and spares counting them.
PASSER_BY_REVISION = 5
ENDS = {True: (9, 10), False: (1, 2)}


def note_bursts() -> None:
    for (item_id, upwards), vote_ids in _suspects().items():
        earlier = list(Burst.objects.filter(item=item_id, upwards=upwards))
        new = sorted(vote_ids.difference(*(burst.vote_ids for burst in earlier)))
        still_open = (b for b in earlier if not b.settled_by_id and b.size < LARGEST_BURST)
        growing = next(still_open, None)
        if growing and new:
            row = Burst.objects.filter(pk=growing.pk, settled_by=None)
            row.update(**_describe(item_id, growing.vote_ids + new))
        elif len(new) >= SMALLEST_BURST:
            Burst.objects.create(item_id=item_id, upwards=upwards, **_describe(item_id, new))


def _suspects() -> dict[tuple[int, bool], set[int]]:
    """The ids of suspect votes, by item and direction."""
    newest = Vote.objects.aggregate(pk=Max("pk", default=0))["pk"]
    # A range of ids needs no index of its own, and costs the same however many votes there are.
    recent = Vote.objects.filter(
        pk__range=(newest - NEWEST_VOTES + 1, newest), time__gt=time.time() - DAY, void=False
    ).values_list("pk", "item", "value", "network", "visitor__vote_revision")
    crowds: dict[tuple[int, int | None], list[tuple[int, int]]] = defaultdict(list)
    for vote_id, item_id, value, network, revision in recent:
        if network is None:  # Imported.
            continue
        crowds[item_id, network].append((vote_id, value))
        if revision <= PASSER_BY_REVISION:
            crowds[item_id, None].append((vote_id, value))

    suspects: dict[tuple[int, bool], set[int]] = defaultdict(set)
    for (item_id, _), votes in crowds.items():
        if len(votes) < SMALLEST_BURST:
            continue
        for upwards, end in ENDS.items():
            pushing = {vote_id for vote_id, value in votes if value in end}
            if len(pushing) >= max(SMALLEST_BURST, ONE_SIDED * len(votes)):
                suspects[item_id, upwards] |= pushing
    return suspects


def _describe(item_id: int, vote_ids: list[int]) -> dict[str, object]:
    """All that moderators are shown: totals, and nothing of any one voter."""
    now = time.time()
    totals = Vote.objects.filter(pk__in=vote_ids).aggregate(
        networks=Count("network", distinct=True),
        started=Min("time", default=now),
        ended=Max("time", default=now),
    )
    others = Vote.objects.filter(item=item_id, void=False).exclude(pk__in=vote_ids)
    return {
        "vote_ids": vote_ids,
        "size": len(vote_ids),
        "networks": totals["networks"],
        "started": datetime.fromtimestamp(totals["started"], UTC),
        "ended": datetime.fromtimestamp(totals["ended"], UTC),
        "others_average": others.aggregate(average=Avg("value"))["average"],
    }
