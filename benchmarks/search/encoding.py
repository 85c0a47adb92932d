"""Vectors for the benchmarks, by the site's own encoder. They are kept between runs."""

import shelve
from collections.abc import Sequence

import numpy as np
from platformdirs import user_cache_path

from recommend.encoder.process import encode
from recommend.matching.meanings import Meanings, Vectors

FOLDER = user_cache_path("myfreddy-benchmarks")


def vectors_of(model: str, texts: Sequence[str]) -> Vectors:
    FOLDER.mkdir(parents=True, exist_ok=True)
    with shelve.open(str(FOLDER / model.replace("/", "--"))) as known:
        if missing := sorted({text for text in texts if text not in known}):
            known.update(zip(missing, encode(model, missing, FOLDER).vectors, strict=True))
        return np.array([known[text] for text in texts])


def meanings_of(model: str | None, texts: Sequence[str]) -> Meanings:
    """The texts are numbered from 0. Without a model they have none."""
    return Meanings().updated(range(len(texts)), vectors_of(model, texts)) if model else Meanings()
