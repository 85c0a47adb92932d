"""The memory of a whole site at its busiest: python -m benchmarks.media.memory DATA [--read N]

`serve` runs as on a small machine, with one web process. The admin sends a chat of 3,000 memes,
which the worker imports, copies, reads, files and trains on. Meanwhile visitors vote and search,
and a member posts photos of 12 megapixels. It ends when the chat is in and N pictures have been
read. Needs Linux.
"""

import argparse
import itertools
import random
import sqlite3
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from pathlib import Path

from PIL import Image

from benchmarks.imports.chat import SET_UP, send_in_the_admin, write_export
from benchmarks.site.servers import running
from tests.chat_exports import zipped
from tests.servers import Site, Voter

VOTERS, TURNS_BETWEEN_PHOTOS, SECONDS_PER_TURN = 20, 60, 1
PHOTO_SIZE = (4000, 3000)


def use_the_site(url: str, session: str, memes: list[Path], done: threading.Event) -> None:
    voters, member = [Voter(url) for _ in range(VOTERS)], Voter(url)
    member.cookies["sessionid"] = session
    for turn, voter in enumerate(itertools.cycle(voters)):
        if done.wait(SECONDS_PER_TURN):
            return
        item = voter.api("next")
        voter.vote(item["id"], random.randint(1, 10)).raise_for_status()
        voter.api("search", q="when you")
        if turn % TURNS_BETWEEN_PHOTOS == 0:
            photo = BytesIO()
            Image.open(random.choice(memes)).convert("RGB").resize(PHOTO_SIZE).save(photo, "JPEG")
            member.post(
                f"{url}/api/uploads",
                {"subject": "memes", "anyway": True},
                files={"file": ("photo.jpg", photo.getvalue())},
                headers={"X-CSRFToken": member.cookies["csrftoken"]},
            ).raise_for_status()


def pictures_read(site: Site) -> int:
    with closing(sqlite3.connect(site.folder / "myfreddy.sqlite3", timeout=60)) as database:
        return database.execute("SELECT COUNT(*) FROM reading_reading").fetchone()[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--memes", type=int, default=3000)
    parser.add_argument("--read", type=int, default=3000)
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    memes, done = sorted((options.data / "memes").iterdir()), threading.Event()
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor() as pool:
        write_export(Path(scratch, "export"), options.data, options.memes, 50_000)
        site = Site(Path(scratch, "site"), MYFREDDY_RATE_LIMITS="off", MYFREDDY_READ_PICTURES="on")
        site.run("starter_pack", "load")
        site.run("import_items", memes[0], "--subject", "Memes")
        session = site.run("shell", "-c", SET_UP).stdout.split()[-1]
        with running(site, options.workers) as server:
            url = f"http://127.0.0.1:{server.port}"
            using = pool.submit(use_the_site, url, session, memes, done)
            sending = pool.submit(send_in_the_admin, url, session, zipped(Path(scratch, "export")))
            peak = 0.0
            while not (using.done() or (sending.done() and pictures_read(site) >= options.read)):
                peak = max(peak, server.megabytes())
                time.sleep(2)
            done.set()
            using.result()
            sending.result()
            print(f"At most {peak:.0f} MB in all, with {pictures_read(site):,} pictures read.")


if __name__ == "__main__":
    main()
