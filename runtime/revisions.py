"""Named counters that tell other processes that something changed.

A counter's row stays locked until its transaction commits, so numbers become visible in order.
Following "ids above the last seen" instead would lose rows on PostgreSQL.
"""

from collections import Counter

from django.db import transaction

from runtime.queries import fetch

# Commits made by this process, which can then read its own writes without waiting for a poll.
committed_here: Counter[str] = Counter()


def advance(name: str) -> int:
    """Add one to a counter. Call it last in a transaction: it locks a row that others need."""
    [(number,)] = fetch(
        "INSERT INTO runtime_revision (name, number) VALUES (%s, 1) "
        "ON CONFLICT (name) DO UPDATE SET number = runtime_revision.number + 1 RETURNING number",
        [name],
    )
    transaction.on_commit(lambda: committed_here.update([name]))
    return int(number)


def current() -> Counter[str]:
    return Counter(dict(fetch("SELECT name, number FROM runtime_revision")))
