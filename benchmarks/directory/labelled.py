"""The labelled collections: NAME-train.csv.gz and NAME-test.csv.gz, with `body` and `category`."""

import csv
import gzip
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from recommend.classify import ROOT

NAMES = ("webkb", "debian", "newsgroups")


@dataclass(frozen=True)
class Collection:
    name: str
    texts: list[str]
    topics: np.ndarray
    test_texts: list[str]
    test_topics: np.ndarray
    parents: dict[int, int]


def load(folder: Path, name: str) -> Collection:
    numbers, parents = {"": ROOT}, {}

    def number(path: str) -> int:
        if path not in numbers:
            parent = number(path.rpartition("/")[0])
            numbers[path] = len(numbers)
            parents[numbers[path]] = parent
        return numbers[path]

    def read(part: str) -> tuple[list[str], np.ndarray]:
        path = folder / "directory" / f"{name}-{part}.csv.gz"
        with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file))
        return [row["body"] for row in rows], np.array([number(row["category"]) for row in rows])

    csv.field_size_limit(10_000_000)
    return Collection(name, *read("train"), *read("test"), parents)
