"""Measure search, related items and repost detection: python -m benchmarks.search DATA."""

import argparse
from pathlib import Path

from benchmarks.search import pictures, retold, themes, words

REPORTS = {
    "greeklish": words.report_greeklish,
    "typos": words.report_typos,
    "related": themes.report,
    "retold": retold.report,
    "pictures": pictures.report,
}
PARTS = ["tuning", "held-out"]

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", type=Path, help="the folder with jokes/, greek/ and media/")
parser.add_argument("--only", nargs="+", choices=REPORTS, default=list(REPORTS))
parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
arguments = parser.parse_args()
for name in arguments.only:
    for part in arguments.parts:
        print(f"\n## {name}, {part} part")
        REPORTS[name](arguments.data, PARTS.index(part))
