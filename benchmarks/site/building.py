"""Builds the site through its own commands, and the baseline from the same texts and votes."""

import csv
import json
import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.media.memes import held_out
from benchmarks.site import texts
from benchmarks.site.report import Report
from tests.servers import Site

ITEMS, VISITORS, VOTES = 3000, 30_000, 350_000
MEMES = 20


def build(site: Site, baseline: Site, data: Path, scale: float, report: Report) -> None:
    files = site.folder.parent
    bodies, votes = import_everything(site, data, scale, report)
    _add_pictures(site, data, report)
    people = site.run("shell", "-v0", "-c", "from benchmarks.site.people import *; furnish()")
    (files / "people.json").write_text(people.stdout)
    add = f"from benchmarks.site.activity import add_activity; add_activity({str(data)!r})"
    site.run("shell", "-v0", "-c", add)
    report.command(site, "", "retrain")
    report.command(site, "everything unfiled", "classify")

    np.save(files / "votes.npy", votes)
    (files / "bodies.json").write_text(json.dumps(bodies))
    baseline.run("migrate", "--run-syncdb")
    fill = f"from benchmarks.site.baseline.filling import fill; fill({str(files)!r})"
    baseline.run("shell", "-v0", "-c", fill)


def import_everything(
    site: Site, data: Path, scale: float, report: Report
) -> tuple[list[str], np.ndarray]:
    """Returns the texts, and rows of visitor, item id and vote. It works on every release."""
    files = site.folder.parent
    item_count = int(round(ITEMS * scale, -1))
    who, what, values = texts.votes(int(VISITORS * scale), item_count, int(VOTES * scale))
    bodies: list[str] = []
    site.run("migrate")
    for subject, language, part in texts.SUBJECTS:
        rows = texts.rows(data, subject, round(part * item_count))
        first, bodies = len(bodies), bodies + [row["body"] for row in rows]
        _write(files / "items.csv", list(rows[0]), [row.values() for row in rows])
        options = ("--subject", subject, "--language", language)
        report.command(site, f"{len(rows):,} items", "import_items", files / "items.csv", *options)
        here = (first <= what) & (what < len(bodies))
        columns = np.column_stack((who[here], what[here] - first, values[here]))
        _write(files / "votes.csv", ["visitor", "item", "vote"], columns.tolist())
        label = f"{len(columns):,} votes"
        report.command(site, label, "import_votes", files / "votes.csv", "--subject", subject)
    return bodies, np.column_stack((who, what + 1, values))


def _add_pictures(site: Site, data: Path, report: Report) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for path in held_out(data, MEMES):
            shutil.copy(path, folder)
        report.command(site, f"{MEMES} memes", "import_items", folder, "--subject", "Memes")
    site.run("shell", "-v0", "-c", "from benchmarks.site.pictures import *; illustrate()")


def baseline_site(folder: Path, database_url: str) -> Site:
    settings = {"DJANGO_SETTINGS_MODULE": "benchmarks.site.baseline.settings"}
    return Site(folder, database_url, (sys.executable, "-m", "django"), **settings)


def _write(path: Path, header: list[str], rows: list) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
