"""Real texts for a site of any size, and votes with realistically skewed activity."""

import csv
import gzip
import json
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import numpy as np

# Subject, language, and its part of the items.
SUBJECTS = (("Jokes", "en", 0.4), ("Παροιμίες", "el", 0.3), ("Blurbs", "en", 0.3))


def rows(data: Path, subject: str, count: int) -> list[dict[str, str]]:
    """Jokes run out at 2,763, and newsgroup posts of a joke's length make up the rest."""
    sources = {"Jokes": _jokes_and_posts, "Παροιμίες": _proverbs, "Blurbs": _blurbs}
    found = islice(cycle(row for row in sources[subject](data) if row[0].strip()), count)
    return [
        {"id": str(number), "body": body, "category": category}
        for number, (body, category) in enumerate(found)
    ]


def votes(
    visitors: int, items: int, count: int, seed: int = 0
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Distinct (visitor, item, vote) columns. Both sides' activity is log-normal."""
    random = np.random.default_rng(seed)

    def draw(size: int, spread: float, draws: int) -> np.ndarray:
        activity = random.lognormal(0, spread, size)
        return random.choice(size, draws, p=activity / activity.sum())

    draws = int(1.2 * count)
    everyone = np.arange(visitors) * items + draw(items, 1.0, visitors)
    others = np.setdiff1d(draw(visitors, 1.5, draws) * items + draw(items, 1.0, draws), everyone)
    pairs = np.concatenate((everyone, random.permutation(others)[: count - visitors]))
    who, what = np.divmod(np.sort(pairs), items)
    tastes, traits = random.normal(0, 0.7, (visitors, 6)), random.normal(0, 0.7, (items, 6))
    liking = np.einsum("ij,ij->i", tastes[who], traits[what])
    biases = random.normal(0, 1.1, visitors)[who] + random.normal(0, 0.9, items)[what]
    values = np.rint(5.8 + liking + biases + random.normal(0, 1.6, len(who))).clip(1, 10)
    return who, what, values.astype(np.int64)


def _jokes_and_posts(data: Path) -> Iterator[tuple[str, str]]:
    for joke in json.loads((data / "jokes/jokes.json").read_text()):
        yield joke["body"][:8000], f"Jokes/{joke['category'].replace('/', ' and ')}"
    for row in _table(data / "directory/newsgroups-train.csv.gz"):
        yield row["body"][:1000], ""


def _proverbs(data: Path) -> Iterator[tuple[str, str]]:
    return ((row["text"], "") for row in _table(data / "greek/proverbs.csv"))


def _blurbs(data: Path) -> Iterator[tuple[str, str]]:
    for row in _table(data / "directory/debian-train.csv.gz"):
        yield row["body"][:2000], f"Software/{row['category']}"


def _table(path: Path) -> Iterator[dict[str, str]]:
    csv.field_size_limit(2**30)
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file)
