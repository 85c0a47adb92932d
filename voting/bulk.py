"""Adding many votes at once, in short transactions that take their locks like a ballot does."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from django.db import connection, transaction
from django.db.models import Max
from numpy.typing import NDArray

from members.models import FULL_WEIGHT, Visitor
from runtime.pacing import paced
from runtime.queries import execute, fetch, placeholders
from voting.models import Vote
from voting.tally import lock_tallies, lock_visitors, store_tallies

VOTE = np.dtype([("visitor", "i8"), ("item", "i8"), ("value", "i1"), ("time", "f8")])
Votes = NDArray[np.void]

IDS_PER_QUERY = 2000
# Each batch locks and stores its tallies, which in a smaller one costs more than the votes.
SMALLEST_BATCH = 100
BLOCK_VOTES_PER_ITEM = 8
INSERT = (
    "INSERT INTO voting_vote (visitor_id, item_id, value, time, revision, void) {} "
    "ON CONFLICT (visitor_id, item_id) DO NOTHING"
)
FROM_ARRAYS = (
    "SELECT unnest(%s::bigint[]), unnest(%s::bigint[]), unnest(%s::smallint[]), "
    "unnest(%s::float[]), unnest(%s::bigint[]), unnest(%s::boolean[])"
)


def visitors_with_keys(keys: Sequence[str]) -> list[int]:
    """The visitors' ids, in the order of their keys. Those who are missing are created."""
    ids: dict[str, int] = {}
    for some in paced(keys, first=100, most=IDS_PER_QUERY):
        wanted = f"SELECT key, id FROM members_visitor WHERE key IN ({placeholders(some)})"
        ids.update(fetch(wanted, some))
        if missing := [key for key in some if key not in ids]:
            _create_visitors(missing)
            ids.update(fetch(wanted, some))
    return [ids[key] for key in keys]


def _create_visitors(keys: list[str]) -> None:
    """Insert in plain SQL, since `bulk_create` would compute every default for every row."""
    fields = [field for field in Visitor._meta.concrete_fields if field.name not in {"id", "key"}]
    defaults = [field.get_db_prep_save(field.get_default(), connection) for field in fields]
    with transaction.atomic():
        execute(
            f"INSERT INTO members_visitor (key, {', '.join(field.column for field in fields)}) "
            f"SELECT column1, {placeholders(defaults)} "
            f"FROM (VALUES {', '.join(['(%s)'] * len(keys))}) AS new "
            "WHERE TRUE ON CONFLICT DO NOTHING",
            [*defaults, *keys],
        )


def latest_of_each(votes: Votes) -> Votes:
    """One vote per visitor and item: the latest, or else the last. Each visitor's stay together."""
    order = np.lexsort((votes["time"], votes["item"], votes["visitor"]))
    visitors, items = votes["visitor"][order], votes["item"][order]
    is_last = np.append((visitors[1:] != visitors[:-1]) | (items[1:] != items[:-1]), True)
    kept = np.sort(order[is_last])
    latest: Votes = votes[kept[np.argsort(votes["visitor"][kept], kind="stable")]]
    return latest


def not_yet_cast(votes: Votes) -> Votes:
    """Leave out what is stored already, so that a second run locks and changes nothing."""
    stride = int(votes["item"].max()) + 1
    visitor_ids = np.unique(votes["visitor"]).tolist()
    stored = []
    for start in range(0, len(visitor_ids), IDS_PER_QUERY):
        some = visitor_ids[start : start + IDS_PER_QUERY]
        pairs = fetch(
            "SELECT visitor_id * %s + item_id FROM voting_vote "
            f"WHERE item_id < %s AND visitor_id IN ({placeholders(some)})",
            [stride, stride, *some],
        )
        stored.append(np.array([pair for (pair,) in pairs], np.int64))
    return votes[~np.isin(votes["visitor"] * stride + votes["item"], np.concatenate(stored))]


def batches_of(votes: Votes) -> Iterator[Votes]:
    if connection.vendor == "sqlite":
        # A batch touches pages all over the items' index, far more than the default 2 MB.
        fetch("PRAGMA cache_size = -64000")
    newest = _newest_vote_id()

    def visitors_are_voting() -> bool:
        nonlocal newest
        previous, newest = newest, _newest_vote_id()
        return Vote.objects.filter(pk__range=(previous + 1, newest), network__isnull=False).exists()

    votes = _by_item_within_blocks(votes)
    for positions in paced(
        range(len(votes)), first=SMALLEST_BATCH, most=30_000, is_contended=visitors_are_voting
    ):
        yield votes[positions[0] : positions[-1] + 1]


def _by_item_within_blocks(votes: Votes) -> Votes:
    """Order the votes so that a batch has few items, whose tallies cost most to store.

    A block still holds few enough visitors for their part of the indexes to stay in memory.
    """
    size = BLOCK_VOTES_PER_ITEM * max(len(np.unique(votes["item"])), 1)
    return votes[np.lexsort((votes["item"], np.arange(len(votes)) // size))]


def _newest_vote_id() -> int:
    return int(Vote.objects.aggregate(pk=Max("pk", default=0))["pk"])


def add_votes(votes: Votes) -> list[int]:
    """Store a batch at full weight and return the new votes' ids. Stored votes stay as they are."""
    with transaction.atomic(savepoint=False):
        revisions = lock_visitors(np.unique(votes["visitor"]).tolist())
        tallies = lock_tallies(np.unique(votes["item"]).tolist())
        voided = set(
            Visitor.objects.filter(pk__in=revisions, void=True).values_list("pk", flat=True)
        )
        rows = [
            (visitor, item, value, time, revisions[visitor], visitor in voided)
            for visitor, item, value, time in votes.tolist()
            if visitor in revisions and item in tallies
        ]
        ids, counts = _insert(rows) if rows else ([], [])
        for item, value, count in counts:
            tallies[item].add(value, FULL_WEIGHT, times=count)
        store_tallies(tallies.values())
    return ids


def _insert(rows: list[tuple[Any, ...]]) -> tuple[list[int], list[tuple[Any, ...]]]:
    """The new votes' ids, and how often each item got each value from those that count."""
    if connection.vendor == "postgresql":
        # Parsing a list of VALUES would take longer than storing it.
        arrays = [_array_literal(column) for column in zip(*rows, strict=True)]
        added = fetch(f"{INSERT.format(FROM_ARRAYS)} RETURNING id, item_id, value, void", arrays)
        counts = Counter((item, value) for _, item, value, void in added if not void)
        return [row[0] for row in added], [(*pair, count) for pair, count in counts.items()]
    # The transaction locks the whole database, so every id above the last one is ours.
    [last] = fetch("SELECT COALESCE(MAX(id), 0) FROM voting_vote")
    with connection.wrap_database_errors:
        connection.connection.executemany(INSERT.format("VALUES (?, ?, ?, ?, ?, ?)"), rows)
    ids = [pk for (pk,) in fetch("SELECT id FROM voting_vote WHERE id > %s", last)]
    # NOT INDEXED keeps the planner from walking a whole index for the sake of its order.
    ours = "voting_vote NOT INDEXED WHERE id > %s AND NOT void"
    return ids, fetch(f"SELECT item_id, value, COUNT(*) FROM {ours} GROUP BY 1, 2", last)


def _array_literal(numbers: Sequence[float]) -> str:
    return f"{{{','.join(map(str, numbers))}}}"
