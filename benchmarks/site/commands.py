"""CPU time and memory of the commands that read a whole site, beside another version of myFreddy.

    python -m benchmarks.site.commands DATA [--scale 10] [--against CHECKOUT] [--keep FOLDER]

The other version imports the items and votes, and makes a backup. Both versions restore it, so
they work on the same data, with the same libraries. `DATABASE_URL` selects PostgreSQL, whose own
work shows only in the wall time.
"""

import argparse
import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import NamedTuple

from benchmarks.site.building import import_everything
from benchmarks.site.report import Report
from tests.servers import CHECKOUT, Site, new_database

COMMANDS = ("retrain", "evaluate", "export", "backup")


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.cpu:.1f} s ({self.wall:.1f} s), {self.megabytes:.0f} MB"


def site_of(checkout: Path, folder: Path, database: str) -> Site:
    program = sys.executable, "-P", "-m", "myfreddy"  # -P: not from the working directory.
    return Site(folder, database, program, PYTHONPATH=str(checkout.resolve()))


def measure(site: Site, *arguments: object) -> Cost:
    """What the command prints is kept beside the site's folder."""
    started = time.monotonic()
    with site.folder.with_suffix(".log").open("a") as log:
        command = [*site.program, *map(str, arguments)]
        process = subprocess.Popen(command, env=site.environment, stdout=log)
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return Cost(usage.ru_utime + usage.ru_stime, time.monotonic() - started, usage.ru_maxrss / 1024)


def build(site: Site, data: Path, scale: float, backup: Path) -> None:
    report = Report()
    report.commands("Building the site")
    import_everything(site, data, scale, report)
    site.run("retrain")
    site.run("classify")
    site.run("backup", backup)


def compare(folder: Path, options: argparse.Namespace, stack: ExitStack) -> None:
    def new_site(checkout: Path) -> Site:
        return site_of(checkout, Path(mkdtemp(dir=folder)), stack.enter_context(new_database()))

    def row(label: str, theirs: Cost, ours: Cost) -> None:
        report.row(label, theirs, ours, ours.cpu / theirs.cpu)

    report, backup = Report(), folder / f"size-{options.scale:g}.zip"
    if not backup.exists():
        # Elsewhere, since a child's peak memory starts from its parent's.
        with ProcessPoolExecutor(1) as pool:
            site = new_site(options.against)
            pool.submit(build, site, options.data, options.scale, backup).result()

    report.section("CPU time (wall time), memory", "Command", "Other", "This", "Ratio in CPU")
    sites = theirs, ours = new_site(options.against), new_site(CHECKOUT)
    their_restore = measure(theirs, "restore", backup)
    row("`restore` of the other's backup", their_restore, measure(ours, "restore", backup))
    for name in options.only:
        outputs = [site.folder / f"{name}.zip" for site in sites]
        has_output = name in {"export", "backup"}
        costs = (
            measure(site, name, *[output] * has_output)
            for site, output in zip(sites, outputs, strict=True)
        )
        row(f"`{name}`", *costs)
        if name == "backup":
            restore = measure(new_site(CHECKOUT), "restore", outputs[1])
            row("`restore` of its own backup", their_restore, restore)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data sets")
    parser.add_argument("--scale", type=float, default=10, help="1 is 3,000 items")
    parser.add_argument("--against", type=Path, default=CHECKOUT, help="a checkout of a release")
    parser.add_argument("--only", choices=COMMANDS, nargs="*", default=COMMANDS)
    parser.add_argument("--keep", type=Path, help="work here, and reuse the first backup")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = options.keep or Path(stack.enter_context(TemporaryDirectory()))
        folder.mkdir(parents=True, exist_ok=True)
        compare(folder, options, stack)


if __name__ == "__main__":
    main()
