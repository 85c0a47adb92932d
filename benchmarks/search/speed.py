"""Search, related items and the repost check among 30,000 items, beside a plain Django vote.

python -m benchmarks.search.speed DATA FOLDER builds a site in FOLDER, or reuses the one there.
"""

import argparse
import csv
import json
import random
import string
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import quote

import numpy as np

from benchmarks.search.words import mistype
from benchmarks.site import building, texts
from benchmarks.site.browser import Browser
from benchmarks.site.report import Report
from benchmarks.site.servers import Server, running, running_baseline
from benchmarks.site.voting import Yardstick
from recommend.text import words
from tests.servers import Site

ITEMS, ROUNDS, CALLS = 30_000, 5, 20


def addresses(bodies: list[str]) -> dict[str, Iterator[str]]:
    """No address comes twice, so nothing is served from the cache."""
    chance = random.Random()
    jokes = [[word for word in words(body) if len(word) > 4] for body in bodies[:2700]]
    pairs = [chance.sample(joke, 2) for joke in jokes if len(joke) > 2]
    ids = iter(chance.sample(range(1, 2700), 2000))
    common = ["man", "doctor", "blonde", "wife", "library", "kalos", "xronos", "θεός"]
    return {
        "search page, a common word": (f"/search/?q={quote(chance.choice(common))}" for _ in pairs),
        "search page, a typo": (
            f"/search/?q={quote(a + ' ' + mistype(b, chance))}" for a, b in pairs
        ),
        "search API, a typo": (
            f"/api/search?q={quote(a + ' ' + mistype(b, chance))}" for a, b in pairs
        ),
        "related page": (f"/i/{pk}/related/" for pk in ids),
        "related API": (f"/api/items/{pk}/related" for pk in ids),
        "CCLevenshtein page": (f"/i/{pk}/related/?method=CCLevenshtein" for pk in ids),
    }


def main(data: Path, folder: Path) -> None:
    site = Site(folder / "site", MYFREDDY_RATE_LIMITS="off")
    plain = building.baseline_site(folder / "plain", "")
    if not (folder / "plain").exists():
        folder.mkdir(exist_ok=True)
        build(site, plain, data)
    bodies = json.loads((folder / "bodies.json").read_text())
    with running(site, workers=2) as server, running_baseline(plain) as baseline:
        yardstick, browser = Yardstick(baseline), Browser(server.port)
        for name, each in addresses(bodies).items():

            def fetch(each: Iterator[str] = each) -> None:
                browser.open(next(each))

            server.cpu_per_call(fetch, 5)
            figures = yardstick.beside(lambda: server.cpu_per_call(fetch, CALLS), ROUNDS)
            print("{}: baseline {:.1f} ms, ours {:.1f} ms, ratio {:.2f}".format(name, *figures))
        memory = max(process.memory_info().rss for process in server.web_processes)
        print(f"largest web process: {memory / 1e6:.0f} MB")
        print(f"a new item is found by every process after {time_new_item(server):.1f} s")
    script = f"from benchmarks.search.checking import report; report({str(data)!r})"
    print(site.run("shell", "-v0", "-c", script).stdout)


def time_new_item(server: Server) -> float:
    """From its commit until twenty new connections in a row have found it."""
    word = "".join(random.choices(string.ascii_lowercase, k=12))
    script = f"import time; Item.objects.create(subject_id=1, title={word!r}); print(time.time())"
    with ThreadPoolExecutor() as pool:
        adding, streak = pool.submit(server.site.run, "shell", "-v0", "-c", script), 0
        while streak < 20:
            browser = Browser(server.port)
            browser.open(f"/api/search?q={word}")
            streak = streak + 1 if word in browser.text else 0
            time.sleep(0 if streak else 0.1)
        return time.time() - float(adding.result().stdout)


def build(site: Site, plain: Site, data: Path) -> None:
    folder, report, bodies = site.folder.parent, Report(), []
    for subject, language, part in texts.SUBJECTS:
        rows = texts.rows(data, subject, int(part * ITEMS))
        bodies += [row["body"] for row in rows]
        with (folder / "items.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([["body"], *([row["body"]] for row in rows)])
        options = ("--subject", subject, "--language", language)
        report.command(site, f"{len(rows):,} items", "import_items", folder / "items.csv", *options)
    who, what, values = texts.votes(3000, ITEMS, 35_000)
    np.save(folder / "votes.npy", np.column_stack((who, what + 1, values)))
    (folder / "bodies.json").write_text(json.dumps(bodies))
    plain.run("migrate", "--run-syncdb")
    fill = f"from benchmarks.site.baseline.filling import fill; fill({str(folder)!r})"
    plain.run("shell", "-v0", "-c", fill)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    main(**vars(parser.parse_args()))
