"""CPU time and memory of `backup` and `restore`.

python -m benchmarks.backups.scale [--scale 1]. `DATABASE_URL` selects PostgreSQL.
"""

import argparse
import os
import subprocess
import tempfile
from pathlib import Path

from tests.servers import Site, new_database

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


def measure(site: Site, *arguments: object) -> None:
    command = [*site.program, *map(str, arguments)]
    process = subprocess.Popen(command, env=site.environment)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    seconds, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    print(f"{arguments[0]}: {seconds:.1f} s of CPU, {megabytes:.0f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, new_database() as database:
        folder = Path(name)
        site = Site(folder / "site", database)
        site.run("shell", "-c", f"from benchmarks.backups.scale import fill; fill({options.scale})")
        measure(site, "backup", folder / "site.zip")
        with new_database() as empty:
            measure(Site(folder / "restored", empty), "restore", folder / "site.zip")


if __name__ == "__main__":
    main()
