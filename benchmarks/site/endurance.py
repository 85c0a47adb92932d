"""The site under strain: a crowd during an import and a retraining, memory, and a restart."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import numpy as np

from benchmarks.site.browser import Browser
from benchmarks.site.report import Report
from benchmarks.site.servers import Server, running
from tests.servers import Site

PEOPLE = 32
# Far quicker than anyone reads: together they cast about 60 votes a second.
THINKING_SECONDS = 0.5
STORED_VOTES = (
    "from voting.amending import *; print(Vote.objects.exclude(network=None).count(), "
    "len(recount(Item.objects.values_list('pk', flat=True))))"
)


def time_crowd(site: Site, data: Path, seconds: float, report: Report) -> None:
    def import_and_retrain(over: threading.Event) -> None:
        for number in count():
            subject = ("--subject", f"Jester {time.time():.0f}-{number}")
            for command in (
                ("import_items", data / "jester/items.csv", *subject),
                ("import_votes", data / "jester/community.csv.gz", *subject),
                ("retrain",),
            ):
                if over.is_set():
                    return
                site.run(*command)

    columns = ("Meanwhile", "Votes", "Errors", "Lost", "Wrong tallies", "Median, ms", "99%, ms")
    report.section(f"{PEOPLE} people voting for {seconds:.0f} seconds", *columns)
    with running(site, workers=2) as server, ThreadPoolExecutor(PEOPLE + 1) as threads:
        _crowd(server, threads, 10)
        for label, chore, lasting in (
            ("nothing", lambda _: None, seconds / 5),
            ("imports, retrain", import_and_retrain, seconds),
        ):
            before, _ = _audit(site)
            over = threading.Event()
            busy = threads.submit(chore, over)
            waits, errors = _crowd(server, threads, lasting)
            over.set()
            busy.result()
            after, wrong = _audit(site)
            lost = len(waits) - (after - before)
            report.row(label, len(waits), errors, lost, wrong, *np.percentile(waits, [50, 99]))


def measure_memory(server: Server, votes: int, report: Report) -> None:
    report.section("A web process's memory", "Votes", "MB")
    [process] = server.web_processes
    for cast in range(0, votes + 1, 50):
        browser = Browser(server.port)
        browser.open("/s/jokes/")
        for _ in range(50):
            browser.vote()
        if cast % (votes // 5) == 0:
            report.row(f"{cast:,}", round(process.memory_info().rss / 2**20))


def time_restart(site: Site, empty: Site, report: Report) -> None:
    def seconds_to_vote_page(which: Site) -> float:
        started = time.monotonic()
        with running(which) as server:
            Browser(server.port).open("/s/jokes/")
            return time.monotonic() - started

    seconds_to_vote_page(empty)
    small, large = np.median(
        [[*map(seconds_to_vote_page, (empty, site))] for _ in range(3)], axis=0
    )
    report.section("A restart, until the first vote page", "New site, s", "This site, s", "Ratio")
    report.row(small, large, large / small)


def _crowd(server: Server, threads: ThreadPoolExecutor, seconds: float) -> tuple[list[float], int]:
    until = time.monotonic() + seconds

    def person() -> tuple[list[float], int]:
        browser, waits, errors = Browser(server.port), [], 0
        browser.open("/s/jokes/")
        while time.monotonic() < until:
            time.sleep(random.uniform(0, 2 * THINKING_SECONDS))
            started = time.monotonic()
            try:
                browser.vote()
                waits.append(1000 * (time.monotonic() - started))
            except (AssertionError, OSError):
                errors += 1
        return waits, errors

    results = [future.result() for future in [threads.submit(person) for _ in range(PEOPLE)]]
    return [wait for waits, _ in results for wait in waits], sum(errors for _, errors in results)


def _audit(site: Site) -> tuple[int, int]:
    stored, wrong = site.run("shell", "-v0", "-c", STORED_VOTES).stdout.split()
    return int(stored), int(wrong)
