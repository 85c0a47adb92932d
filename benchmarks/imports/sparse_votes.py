"""Time `import_votes` on both databases, with votes that are spread thinly over many items.

    DATABASE_URL=... python -m benchmarks.imports.sparse_votes [--votes 1000000]

The server must be on this machine and otherwise idle, since its CPU time is counted.
"""

import argparse
import os
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import psutil
import psycopg2

from tests.servers import Site, new_database

ITEMS, VOTES_PER_VISITOR = 30_000, 12


def add_items() -> None:
    from content.models import Item, Subject

    subject = Subject.objects.create(name="Films")
    items = (
        Item(subject=subject, title=str(n), body=f"Film {n}", source_id=str(n))
        for n in range(ITEMS)
    )
    Item.objects.bulk_create(items, 1000)


def write_votes(path: Path, count: int) -> None:
    """Activity and popularity have long tails."""
    random = np.random.default_rng(0)

    def draw(size: int) -> np.ndarray:
        weights = random.lognormal(sigma=1.5, size=size)
        return random.choice(size, count, p=weights / weights.sum())

    rows = np.c_[draw(count // VOTES_PER_VISITOR), draw(ITEMS), random.integers(1, 11, count)]
    np.savetxt(path, rows, "%d", ",", header="user,item,rating", comments="")


def server_seconds(database: str) -> float:
    """A backend's time goes to the postmaster's children once it has ended."""
    if not database:
        return 0
    with closing(psycopg2.connect(database)) as connection:
        postmaster = psutil.Process(connection.get_backend_pid()).parent()
    time.sleep(1)
    return sum(sum(each.cpu_times()[:4]) for each in [postmaster, *postmaster.children()])


def measure(folder: Path, database: str, votes: Path) -> tuple[float, float]:
    site = Site(folder, database)
    site.run("shell", "-c", f"from {__spec__.name} import add_items; add_items()")
    before, started = server_seconds(database), time.perf_counter()
    command = [*site.program, "import_votes", votes, "--subject", "Films"]
    _, status, usage = os.wait4(subprocess.Popen(command, env=site.environment).pid, 0)
    assert status == 0
    seconds, server = time.perf_counter() - started, server_seconds(database) - before
    cpu = usage.ru_utime + usage.ru_stime + server
    print(f"{folder.name}: {seconds:.1f} s, {cpu:.1f} s of CPU ({server:.1f} in the server)")
    return seconds, cpu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--votes", type=int, default=1_000_000)
    with tempfile.TemporaryDirectory() as name, new_database() as database:
        if not database:
            parser.error("Set DATABASE_URL.")
        votes = Path(name, "votes.csv")
        write_votes(votes, parser.parse_args().votes)
        sqlite = measure(Path(name, "SQLite"), "", votes)
        postgresql = measure(Path(name, "PostgreSQL"), database, votes)
    print(
        "PostgreSQL / SQLite: {:.2f} in time, {:.2f} in CPU".format(*np.divide(postgresql, sqlite))
    )


if __name__ == "__main__":
    main()
