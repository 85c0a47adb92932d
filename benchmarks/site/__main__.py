"""python -m benchmarks.site DATA [--scale 1 10] [--postgres URL] [--only PART ...]"""

import argparse
import json
import tempfile
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import psycopg2

from benchmarks.site import building, endurance, lists, pages, voting
from benchmarks.site.report import Report
from benchmarks.site.servers import running, running_baseline
from tests.servers import Site

PARTS = ("votes", "lists", "pages", "memory", "restart", "commands", "crowd")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data sets")
    parser.add_argument("--scale", type=float, nargs="+", default=[1, 10], help="1 is 3,000 items")
    parser.add_argument("--postgres", help="a local server, where it makes databases of its own")
    parser.add_argument("--no-sqlite", action="store_true")
    parser.add_argument("--only", choices=PARTS, nargs="*", default=PARTS)
    parser.add_argument("--keep", type=Path, help="build the sites here, or reuse those there")
    parser.add_argument("--encoder", help="turn the sentence encoder on, with this model")
    parser.add_argument("--crowd-seconds", type=float, default=300)
    parser.add_argument("--memory-votes", type=int, default=100_000)
    options = parser.parse_args()
    servers = [""] * (not options.no_sqlite) + [options.postgres] * bool(options.postgres)
    with tempfile.TemporaryDirectory() as scratch:
        for scale in options.scale:
            for server in servers:
                name = f"{'postgresql' if server else 'sqlite'}_{scale:g}".replace(".", "_")
                print(f"\n## {'PostgreSQL' if server else 'SQLite'}, size {scale:g}")
                measure((options.keep or Path(scratch)) / name, server, scale, options)


def measure(folder: Path, postgres: str, scale: float, options: argparse.Namespace) -> None:
    report, built = Report(), folder / "built"
    folder.mkdir(parents=True, exist_ok=True)

    def database(role: str, *, new: bool) -> str:
        return postgres and _database(postgres, f"benchmark_{folder.name}_{role}", new=new)

    def new_site(role: str) -> Site:
        return Site(Path(tempfile.mkdtemp(dir=folder)), database(role, new=True))

    site = Site(
        folder / "site", database("site", new=not built.exists()), MYFREDDY_RATE_LIMITS="off"
    )
    plain = building.baseline_site(folder / "plain", database("plain", new=not built.exists()))
    if not built.exists():
        report.commands("Building the site")
        building.build(site, plain, options.data, scale, report)
        built.touch()
    people = json.loads((folder / "people.json").read_text())
    if options.encoder:
        turn_on = f"EncoderSettings(enabled=True, model={options.encoder!r}).save()"
        site.run("shell", "-v0", "-c", turn_on)

    if {"votes", "lists", "pages", "memory"} & {*options.only}:
        with running(site) as server, running_baseline(plain) as baseline:
            server.wait_until_idle()
            yardstick = voting.Yardstick(baseline)
            if "votes" in options.only:
                voting.time_votes(server, yardstick, people, report)
            if "lists" in options.only:
                lists.time_lists(server, yardstick, people, report)
            if "pages" in options.only:
                pages.time_pages(server, yardstick, people, report)
            if "memory" in options.only:
                endurance.measure_memory(server, options.memory_votes, report)
    if "restart" in options.only:
        endurance.time_restart(site, new_site("new"), report)
    if "commands" in options.only:
        report.commands("Other commands")
        with tempfile.TemporaryDirectory(dir=folder) as output:
            report.command(site, "", "evaluate")
            report.command(site, "", "export", Path(output, "export"))
            report.command(site, "", "backup", Path(output, "backup.zip"))
            report.command(new_site("restored"), "", "restore", Path(output, "backup.zip"))
    if "crowd" in options.only:
        endurance.time_crowd(site, options.data, options.crowd_seconds, report)


def _database(server: str, name: str, *, new: bool) -> str:
    if new:
        with closing(psycopg2.connect(server)) as connection:
            connection.autocommit = True
            connection.cursor().execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
            connection.cursor().execute(f"CREATE DATABASE {name}")
    return urlsplit(server)._replace(path=f"/{name}").geturl()


if __name__ == "__main__":
    main()
