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

SETTLING_SECONDS = 150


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=16)
    minutes = parser.parse_args().minutes
    with tempfile.TemporaryDirectory() as folder, new_database() as database:
        site = Site(Path(folder, "site"), database)
        with site.serving():
            time.sleep(SETTLING_SECONDS)
            before = bytes_written(site, database)
            time.sleep(60 * minutes)
            written = bytes_written(site, database) - before
    print(f"{written / 1e6 * 1440 / minutes:,.0f} MB a day")


if __name__ == "__main__":
    main()
