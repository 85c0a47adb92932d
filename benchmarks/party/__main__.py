"""How soon every screen shows the reveal, and what parties cost the site's other visitors.

python -m benchmarks.party [--parties 20] [--phones 20] [--seconds 180]

A new site with the starter pack is served by two processes, on PostgreSQL if DATABASE_URL is set.
Other visitors vote all the time: alone, beside one party, beside all of them, and alone again.
The parties' screens run in a process of their own, on the same cores as the server.
"""

import argparse
import random
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import numpy as np

from benchmarks.party.screens import SECONDS_BETWEEN_ARRIVALS, STAGGER_SECONDS, play_parties
from benchmarks.site.browser import Browser
from benchmarks.site.servers import running
from tests.servers import Site, new_database

VOTES_PER_VISIT, SECONDS_PER_VOTE, WARM_UP_SECONDS = 40, 2, 15


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parties", type=int, default=20)
    parser.add_argument("--phones", type=int, default=20)
    parser.add_argument("--visitors", type=int, default=30, help="each votes every two seconds")
    parser.add_argument("--seconds", type=float, default=180, help="of each of the four parts")
    parser.add_argument("--keep", type=Path, help="make the site here, or reuse the one there")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, new_database() as database_url:
        off = {"MYFREDDY_RATE_LIMITS": "off", "MYFREDDY_READ_PICTURES": "off"}
        site = Site(options.keep or Path(scratch) / "site", database_url, **off)
        with running(site, workers=2) as server:
            server.wait_until_idle()
            vote_times(server.port, options.visitors, WARM_UP_SECONDS)
            print(
                "parties  others' votes: count, median, p99 in ms   web CPU   reveals, in seconds"
            )
            for parties in (0, 1, options.parties, 0):
                measure(server, parties, options)


def measure(server, parties, options):
    lobby_seconds = STAGGER_SECONDS + SECONDS_BETWEEN_ARRIVALS * options.phones if parties else 0
    times = []
    with ProcessPoolExecutor(1) as pool:
        arguments = (server.port, parties, options.phones, lobby_seconds + options.seconds)
        playing = pool.submit(play_parties, *arguments) if parties else None
        time.sleep(lobby_seconds)
        milliseconds = server.cpu_per_call(
            lambda: times.extend(vote_times(server.port, options.visitors, options.seconds)), 1
        )
        delays = playing.result() if playing else []
    median, worst = 1000 * np.percentile(times, [50, 99])
    cores = milliseconds / 1000 / options.seconds
    line = f"{parties:7}  {len(times):20}  {median:6.1f}  {worst:9.1f}  {cores:5.2f} cores"
    if delays:
        line += f"  {len(delays)} rounds, median {np.median(delays):.2f}, worst {max(delays):.2f}"
    print(line, flush=True)


def vote_times(port, visitors, seconds):
    end = time.monotonic() + seconds

    def visit(_):
        times = []
        while time.monotonic() + (pause := random.uniform(0, 2 * SECONDS_PER_VOTE)) < end:
            if len(times) % VOTES_PER_VISIT == 0:
                browser = Browser(port)
                browser.open("/s/jokes/")
            time.sleep(pause)
            started = time.perf_counter()
            browser.vote()
            times.append(time.perf_counter() - started)
        return times

    with ThreadPoolExecutor(visitors) as pool:
        return [each for times in pool.map(visit, range(visitors)) for each in times]


if __name__ == "__main__":
    main()
