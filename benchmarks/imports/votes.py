"""Time `import_votes` against a bare `executemany` of the same votes into the same table.

    python -m benchmarks.imports.votes DATA_FOLDER [FILE_NAME]

Each side gets a new site. With DATABASE_URL set, their databases are made on that server.
The command is timed whole, from start to exit. The bare side is timed only from BEGIN to COMMIT,
with its rows ready in memory and its visitors already stored.
"""

import csv
import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.servers import Site, new_database

INSERT = (
    "INSERT INTO voting_vote (visitor_id, item_id, value, time, revision) VALUES (?, ?, ?, ?, 1)"
)


@contextmanager
def site_with_jokes(jester):
    with tempfile.TemporaryDirectory() as folder, new_database() as url:
        site = Site(folder, url)
        site.run("import_items", jester / "items.csv", "--subject", "Jester")
        yield site


def time_command(jester, votes):
    with site_with_jokes(jester) as site:
        started = time.perf_counter()
        command = [*site.program, "import_votes", votes, "--subject", "Jester"]
        _, status, usage = os.wait4(subprocess.Popen(command, env=site.environment).pid, 0)
        assert status == 0
        return (
            time.perf_counter() - started,
            usage.ru_utime + usage.ru_stime,
            usage.ru_maxrss / 1024,
        )


def time_bare(jester, votes):
    with site_with_jokes(jester) as site:
        command = [sys.executable, "-m", __spec__.name, "--bare", votes]
        return json.loads(subprocess.check_output(command, env=site.environment))


def insert_bare(votes):
    import django

    django.setup()
    os.nice(10)  # As the command does, so that a busy machine slows both alike.
    from django.db import connection, transaction

    from content.models import Item
    from voting.bulk import visitors_with_keys

    with gzip.open(votes, "rt") as file:
        _, *rows = csv.reader(file)
    names = list(dict.fromkeys(row[0] for row in rows))
    visitors = dict(zip(names, visitors_with_keys(names), strict=True))
    items = dict(Item.objects.values_list("source_id", "pk"))
    now = time.time()
    rows = [(visitors[visitor], items[item], int(vote), now) for visitor, item, vote in rows]
    insert = INSERT if connection.vendor == "sqlite" else INSERT.replace("?", "%s")
    started, cpu = time.perf_counter(), time.process_time()
    with transaction.atomic():
        connection.connection.cursor().executemany(insert, rows)
    print(json.dumps([time.perf_counter() - started, time.process_time() - cpu]))


def main(data, name="more-votes.csv.gz"):
    jester = Path(data) / "jester"
    votes = jester / name
    bare, bare_cpu = time_bare(jester, votes)
    seconds, cpu, megabytes = time_command(jester, votes)
    print(f"executemany   {bare:6.1f} s ({bare_cpu:.1f} s of CPU)")
    print(f"import_votes  {seconds:6.1f} s ({cpu:.1f} s of CPU), {megabytes:.0f} MB at most")
    print(f"ratio         {seconds / bare:6.2f} ({cpu / bare_cpu:.2f} in CPU); the target is 3")


if __name__ == "__main__":
    insert_bare(sys.argv[2]) if sys.argv[1] == "--bare" else main(*sys.argv[1:])
