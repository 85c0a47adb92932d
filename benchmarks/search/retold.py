"""Retold jokes caught, and different jokes flagged, beside a TF-IDF cosine threshold.

retellings.csv is model-labelled. For every third joke whose closest earlier joke has a TF-IDF
cosine of 0.25 or more, it says whether that is the same joke. The other jokes of that third count
as new, so a retelling that TF-IDF overlooks counts against the method that finds it.
"""

import csv
import json
import random
import time
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.search.copies import copy_matrix
from benchmarks.search.words import mistype
from recommend.matching.corpus import Document
from recommend.matching.index import Index
from recommend.matching.retold import Retellings

COSINE = 0.49  # Flags 1% of the different jokes in the tuning part.


def reword(text: str, others: list[str], chance: random.Random) -> str:
    """Add a title and a greeting, and drop, replace or mistype a quarter of the words."""
    words = [*chance.sample(others, 3), "Heard this one from my uncle:"]
    for word in text.split():
        if chance.random() >= 0.25:
            words.append(word)
        else:
            words.append(chance.choice(["", chance.choice(others), mistype(word + ".", chance)]))
    return " ".join(words)


def report(data: Path, part: int) -> None:
    jokes = json.loads((data / "jokes" / "jokes.json").read_text())
    texts = [joke["body"] for joke in jokes]
    with Path(__file__).with_name("retellings.csv").open() as file:
        labels = {int(row["id"]): row["label"] for row in csv.DictReader(file)}
    started = time.process_time()
    retellings = Retellings(Index.of(Document(row, "", text) for row, text in enumerate(texts)))
    ours = np.array([bool(retellings.of_row(row)) for row in range(len(texts))])
    print(f"indexing and checking {len(texts)} jokes: {time.process_time() - started:.1f} s")
    vectorizer = TfidfVectorizer(sublinear_tf=True)
    vectors = vectorizer.fit_transform(texts)
    cosine = np.tril((vectors @ vectors.T).toarray(), -1).max(axis=1) >= COSINE

    kinds = np.array(
        [
            labels.get(joke["id"], "different") if joke["id"] % 6 == 3 * part else ""
            for joke in jokes
        ]
    )
    for name, flagged in {"ours": ours, "TF-IDF": cosine}.items():
        real, new = flagged[kinds == "retold"], flagged[kinds == "different"]
        print(
            f"{name}: {real.mean():.1%} of {len(real)} real retellings caught, "
            f"{new.mean():.1%} of {len(new)} different jokes flagged"
        )

    chance, is_copy, others = random.Random(part), copy_matrix(texts), " ".join(texts).split()
    rows = [row for row, joke in enumerate(jokes) if joke["id"] % 2 == part]
    reworded = [reword(texts[row], others, chance) for row in rows]
    caught = [
        is_copy[row, [found.id for found in retellings.of_text(text)]].any()
        for row, text in zip(rows, reworded, strict=True)
    ]
    cosines = (vectorizer.transform(reworded) @ vectors.T).toarray() * is_copy[rows]
    print(
        f"{len(rows)} jokes reworded by script: ours catches {np.mean(caught):.1%}, "
        f"TF-IDF {np.mean(cosines.max(axis=1) >= COSINE):.1%}"
    )
