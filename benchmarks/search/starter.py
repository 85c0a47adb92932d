"""The starter pack's texts, and related items among them."""

import tomllib
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.search.encoding import meanings_of
from recommend.matching.corpus import Document
from recommend.matching.index import Index
from recommend.matching.related import related
from recommend.matching.retold import Retellings

ROOT = Path(__file__).parents[2]
PARTS = ("jokes-en", "sayings-en", "jokes-el", "sayings-el")


class StarterItem(NamedTuple):
    title: str
    body: str
    topic: str
    part: str

    @property
    def text(self) -> str:
        return f"{self.title}\n{self.body}"


def read_toml(path: str) -> dict:
    return tomllib.loads((ROOT / path).read_text(encoding="utf-8"))


def starter_items() -> list[StarterItem]:
    return [
        StarterItem(item["title"], item["body"], item["category"], part)
        for part in PARTS
        for item in read_toml(f"participation/imports/starter/{part}.toml")["items"]
    ]


def report(data: Path, part: int, encoder: str | None) -> None:
    """Half of the jokes are in each part."""
    items = starter_items()
    index = Index.of(
        Document(row, item.title, item.body, group=PARTS.index(item.part))
        for row, item in enumerate(items)
    )
    meanings = meanings_of(encoder, [item.text for item in items])
    paths = np.array([item.topic + "/" for item in items])

    def topics(row: int) -> list[np.ndarray]:
        ends = [place + 1 for place, letter in enumerate(paths[row]) if letter == "/"]
        return [np.flatnonzero(np.strings.startswith(paths, paths[row][:end])) for end in ends]

    greek = np.array([item.part.endswith("el") for item in items])
    cases = [("jokes-en", "English", ~greek), ("jokes-el", "Greek", greek)]
    for name, language, among in cases + [("jokes-el", "English", ~greek)] * bool(encoder):
        rows = [row for row, item in enumerate(items) if item.part == name and row % 2 == part]
        for is_filed in True, False:
            shared = [
                paths[found.id] == paths[row]
                for row in rows
                for found in related(
                    index,
                    row,
                    among=among,
                    limit=1,
                    topics=topics(row) if is_filed else (),
                    meanings=meanings,
                )
            ]
            print(
                f"{name} among {language} items, {'filed' if is_filed else 'unfiled'}: "
                f"{len(shared)} of {len(rows)} show a relative; "
                f"the top one shares the topic for {np.mean(shared):.1%}"
            )
    retellings = Retellings(index, meanings=meanings)
    flagged = sum(bool(retellings.of_row(row)) for row in range(len(items)))
    print(f"flagged as reposts: {flagged} of {len(items)}")
