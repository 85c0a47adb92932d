"""CPU time and memory of `backup` and `restore`, with votes that came in no order.

    python -m benchmarks.backups.scale [--scale 1] [--against CHECKOUT]

Each version fills a site with the same rows, backs it up and restores it. `DATABASE_URL` selects
PostgreSQL, whose own work shows only in the wall time.
"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.site.commands import Cost, measure, site_of
from tests.servers import CHECKOUT, new_database

ITEMS, VISITORS, VOTES = 30_000, 300_000, 3_500_000
ALL_VOTES = """
    WITH RECURSIVE numbers (n) AS (
        SELECT CAST(0 AS BIGINT) UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {votes}
    )
    INSERT INTO voting_vote (visitor_id, item_id, value, time, revision, network)
    SELECT n * 7919 %% {visitors} + 1, (n %% {visitors} * 31 + n / {visitors} * 17) %% {items} + 1,
        n * n %% 97 %% 10 + 1, 1.7e9 + n * 3.1415926, 1, n %% {visitors} * 7046029254 FROM numbers
"""


def fill(scale: float) -> None:
    import hashlib

    from django.db import transaction

    from content.models import Item, Subject
    from members.models import Visitor
    from myfreddy.backups.dialects import without_indexes
    from runtime.queries import execute

    items, visitors, votes = (int(count * scale) for count in (ITEMS, VISITORS, VOTES))
    keys = [hashlib.sha256(b"%d" % number).hexdigest() for number in range(visitors)]
    subject = Subject.objects.create(name="Jokes")
    with transaction.atomic(), without_indexes(["voting_vote"]):
        bodies = (" ".join(keys[number : number + 6]) for number in range(items))
        Item.objects.bulk_create(
            (Item(subject=subject, title=body[:30], body=body) for body in bodies), 1000
        )
        Visitor.objects.bulk_create((Visitor(key=key) for key in keys), 1000)
        execute(ALL_VOTES.format(items=items, visitors=visitors, votes=votes))


def time_version(checkout: Path, scale: float) -> Cost:
    """Returns the cost of its restore."""
    with tempfile.TemporaryDirectory() as name:
        backup = Path(name, "site.zip")
        with new_database() as database:
            site = site_of(checkout, Path(name, "site"), database)
            site.run("shell", "-c", f"from benchmarks.backups.scale import fill; fill({scale})")
            print(f"{checkout}: backup {measure(site, 'backup', backup)}", flush=True)
        with new_database() as database:
            cost = measure(site_of(checkout, Path(name, "restored"), database), "restore", backup)
    print(f"{checkout}: restore {cost}", flush=True)
    return cost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--against", type=Path, help="a checkout of a release")
    options = parser.parse_args()
    ours = time_version(CHECKOUT, options.scale)
    if options.against:
        theirs = time_version(options.against, options.scale)
        print(f"This version restores in {ours.cpu / theirs.cpu:.2f} of the other's CPU time.")


if __name__ == "__main__":
    main()
