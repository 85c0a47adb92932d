"""CPU time and peak memory of `myfreddy retrain` on an invented site, and at ten times the size.

python -m benchmarks.taste.scale [--keep FOLDER]
"""

import argparse
import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.taste.invented import invent
from tests.servers import Site

VISITORS, VOTES, ITEMS = 30_000, 350_000, 3000


def fill(scale: int) -> None:
    """Runs inside the site. The rows go straight into the tables, which is quickest."""
    from django.db import connection, transaction

    from content.changes import announce
    from content.models import Item, Subject
    from members.models import FULL_WEIGHT, Visitor

    items, votes = invent(VISITORS * scale, VOTES * scale, ITEMS * scale)
    votes = votes.where(np.lexsort((votes.items, votes.visitors)))
    histograms = votes.histograms(len(items) + 1).astype(int)[1:]
    counts, totals = histograms.sum(axis=1).tolist(), (histograms @ np.arange(1, 11)).tolist()
    subjects = [Subject.objects.create(name=name) for name in ("Jokes", "Sayings", "Riddles")]
    with transaction.atomic(), connection.cursor() as cursor:
        Item.objects.bulk_create(
            Item(
                subject=subjects[row % 5 // 2],
                title=f"Item {row}",
                body=text,
                histogram=histograms[row].tolist(),
                vote_count=counts[row],
                vote_sum=totals[row],
                weight_sum=counts[row] * FULL_WEIGHT,
                weighted_sum=totals[row] * FULL_WEIGHT,
            )
            for row, text in enumerate(items.texts)
        )
        announce(items.ids.tolist())
        Visitor.objects.bulk_create(
            Visitor(key=f"imported:{number}", vote_revision=1) for number in range(VISITORS * scale)
        )
        cursor.executemany(
            "INSERT INTO voting_vote (visitor_id, item_id, value, time, revision) "
            "VALUES (%s, %s, %s, 0, 1)",
            zip(votes.visitors.tolist(), votes.items.tolist(), votes.values.tolist(), strict=True),
        )


def retrain(folder: Path, scale: int) -> float:
    site = Site(folder)
    if not folder.exists():
        site.run("shell", "-v0", "-c", f"from benchmarks.taste.scale import fill; fill({scale})")
    process = subprocess.Popen([*site.program, "retrain"], env=site.environment)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    seconds = usage.ru_utime + usage.ru_stime
    print(
        f"{VOTES * scale:,} votes: {seconds:.1f} CPU s, {usage.ru_maxrss / 1024:.0f} MB", flush=True
    )
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="build the sites here, and reuse them")
    with TemporaryDirectory() as temporary:
        folder = parser.parse_args().keep or Path(temporary)
        small, large = (retrain(folder / f"times-{scale}", scale) for scale in (1, 10))
    print(f"Ten times the size takes {large / small:.1f} times as long.")


if __name__ == "__main__":
    main()
