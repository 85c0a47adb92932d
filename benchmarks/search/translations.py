"""Jokes told in both languages, hidden among the starter pack's. Half are in each part."""

from pathlib import Path

import numpy as np

from benchmarks.search.encoding import meanings_of
from benchmarks.search.starter import read_toml, starter_items


def report(data: Path, part: int, encoder: str | None) -> None:
    if not encoder:
        return print("It takes an encoder.")
    pairs, items = (
        read_toml("benchmarks/search/translations.toml")["pairs"][part::2],
        starter_items(),
    )
    texts = [text for pair in pairs for text in pair] + [item.text for item in items]
    is_greek = np.array([False, True] * len(pairs) + [item.part.endswith("el") for item in items])
    meanings = meanings_of(encoder, texts)
    found = [
        meanings.translations(row, np.flatnonzero(is_greek != is_greek[row])).tolist()
        for row in range(len(texts))
    ]
    right = sum(row ^ 1 in found[row] for row in range(2 * len(pairs)))
    others = sum(map(bool, found[2 * len(pairs) :]))
    return print(
        f"{right} of {2 * len(pairs)} find their translation; "
        f"{others} of the pack's {len(items)} are given one"
    )
