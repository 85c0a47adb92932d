"""An index as one file of plain arrays, which loads without reading any text again."""

from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np

from recommend.matching.corpus import Corpus
from recommend.matching.index import Index
from recommend.matching.postings import Postings
from recommend.matching.vocabulary import KEYS, Vocabulary

# Raise it when terms, keys or the layout change, so that old files are left unread.
FORMAT = 1


def save_index(index: Index, path: Path) -> None:
    arrays: dict[str, Any] = {
        "terms": np.frombuffer(" ".join(index.vocabulary.terms).encode(), np.uint8),
        "families": index.vocabulary.families,
        "alive": index.alive,
        "settled_rows": index.settled_rows,
        **index.vocabulary.tables,
    }
    for name in ("corpus", "settled"):
        part = getattr(index, name)
        arrays |= {f"{name}.{column.name}": getattr(part, column.name) for column in fields(part)}
    with path.open("wb") as file:
        np.savez(file, **arrays)


def load_index(path: Path) -> Index:
    with path.open("rb") as file, np.load(file) as arrays:
        terms = arrays["terms"].tobytes().decode().split()
        numbers = {term: number for number, term in enumerate(terms)}
        tables = {kind: arrays[kind] for kind in KEYS}
        vocabulary = Vocabulary(terms, numbers, tables, arrays["families"])
        corpus = Corpus(*(arrays[f"corpus.{column.name}"] for column in fields(Corpus)))
        settled = Postings(*(arrays[f"settled.{column.name}"] for column in fields(Postings)))
        settled_rows = int(arrays["settled_rows"])
        recent = Postings.invert(corpus, settled_rows)
        return Index(vocabulary, corpus, arrays["alive"], settled_rows, settled, recent)
