"""Measure search, related items and repost detection: python -m benchmarks.search DATA."""

import argparse
from pathlib import Path

from benchmarks.search import pictures, retold, starter, themes, translations, words

REPORTS = {
    "greeklish": words.report_greeklish,
    "typos": words.report_typos,
    "pictures": pictures.report,
}
WITH_ENCODER = {
    "related": themes.report,
    "classic": themes.report_classic,
    "starter": starter.report,
    "retold": retold.report,
    "translations": translations.report,
}
NAMES = [*REPORTS, *WITH_ENCODER]
PARTS = ["tuning", "held-out"]

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", type=Path, help="the folder with jokes/, greek/ and media/")
parser.add_argument("--only", nargs="+", choices=NAMES, default=NAMES)
parser.add_argument("--encoder", help="a name on the hub, or a folder's full path")
parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
arguments = parser.parse_args()
for name in arguments.only:
    for part in arguments.parts:
        print(f"\n## {name}, {part} part")
        if name in REPORTS:
            REPORTS[name](arguments.data, PARTS.index(part))
        else:
            WITH_ENCODER[name](arguments.data, PARTS.index(part), arguments.encoder)
