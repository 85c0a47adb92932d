"""What a site with the starter pack and no visitors writes to its disk.

python -m benchmarks.site.idle [--minutes 16]. With `DATABASE_URL`, it counts the server's log.
"""

import argparse
import tempfile
import time
from contextlib import closing
from pathlib import Path

import psutil
import psycopg2

from tests.servers import Site, new_database

# Starting is over once the first backup is there, and a minute passes with less than this written.
SETTLED_BYTES = 100_000


def bytes_written(site: Site, database: str) -> int:
    server = psutil.Process(site.process.pid)
    processes = [server, *server.children(recursive=True)]
    written = sum(process.io_counters().write_bytes for process in processes)
    if not database:
        return written
    with closing(psycopg2.connect(database)) as connection, connection.cursor() as cursor:
        # Each write of the log is at least one page, however few bytes it adds.
        cursor.execute("SELECT wal_bytes + wal_write * 8192 FROM pg_stat_wal")
        return written + int(cursor.fetchone()[0])


def wait_until_settled(site: Site, database: str) -> int:
    while True:
        before = bytes_written(site, database)
        has_backup = any(site.folder.glob("backups/*.zip"))
        time.sleep(60)
        if has_backup and (now := bytes_written(site, database)) - before < SETTLED_BYTES:
            return now


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=16)
    minutes = parser.parse_args().minutes
    with tempfile.TemporaryDirectory() as folder, new_database() as database:
        site = Site(Path(folder, "site"), database)
        with site.serving():
            before = wait_until_settled(site, database)
            time.sleep(60 * minutes)
            written = bytes_written(site, database) - before
    print(f"{written / 1e6 * 1440 / minutes:,.0f} MB a day")


if __name__ == "__main__":
    main()
