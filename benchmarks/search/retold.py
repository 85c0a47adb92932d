"""Retold jokes caught, and different jokes flagged, beside a TF-IDF cosine threshold.

retellings.csv is model-labelled. It pairs each joke with its closest earlier one by word TF-IDF
(from a cosine of 0.2), by character TF-IDF (0.2) and by all-MiniLM-L6-v2 (0.7), and with any other
that our check flagged. A joke with no pair labelled "retold" or "unclear" counts as new. A third of
the jokes is held out.
"""

import csv
import json
import random
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import connected_components
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from benchmarks.search.copies import copy_matrix
from benchmarks.search.encoding import meanings_of
from benchmarks.search.words import mistype
from recommend.matching.corpus import Document
from recommend.matching.index import Index
from recommend.matching.retold import Retellings

COSINE = 0.49  # Flags 1% of the different jokes in the tuning part.
MUCH_WORDING = 0.25


def reword(text: str, others: list[str], chance: random.Random) -> str:
    """Add a title and a greeting, and drop, replace or mistype a quarter of the words."""
    words = [*chance.sample(others, 3), "Heard this one from my uncle:"]
    for word in text.split():
        if chance.random() >= 0.25:
            words.append(word)
        else:
            words.append(chance.choice(["", chance.choice(others), mistype(word + ".", chance)]))
    return " ".join(words)


def report(data: Path, part: int, encoder: str | None) -> None:
    jokes = json.loads((data / "jokes" / "jokes.json").read_text())
    texts, ids = [joke["body"] for joke in jokes], [joke["id"] for joke in jokes]
    in_part = np.isin(np.array(ids) % 6, (1, 5)) == bool(part)
    retold, unclear = _labelled(ids, "retold"), _labelled(ids, "unclear")
    real = in_part & retold.any(axis=1)
    new = in_part & ~(retold | unclear).any(axis=1)
    _, tellings = connected_components(retold, directed=False)

    meanings, started = meanings_of(encoder, texts), time.process_time()
    index = Index.of(Document(row, "", text) for row, text in enumerate(texts))
    retellings = Retellings(index, meanings=meanings)
    ours = np.array([bool(retellings.of_row(row)) for row in range(len(texts))])
    print(f"indexing and checking {len(texts)} jokes: {time.process_time() - started:.1f} s")
    vectorizer = TfidfVectorizer(sublinear_tf=True)
    vectors = vectorizer.fit_transform(texts)
    closest = np.tril((vectors @ vectors.T).toarray(), -1).max(axis=1)
    worded_alike = real & (closest >= MUCH_WORDING)
    for name, flagged in {"ours": ours, "TF-IDF": closest >= COSINE}.items():
        print(
            f"{name}: {flagged[real].mean():.1%} of {real.sum()} real retellings caught, "
            f"{flagged[worded_alike].mean():.1%} of the {worded_alike.sum()} with a cosine of "
            f"{MUCH_WORDING}, {flagged[new].mean():.1%} of {new.sum()} different jokes flagged"
        )
    if part == 0:
        print("fitted weights:", _fit(retellings, np.flatnonzero(real | new), tellings).round(2))

    chance, is_copy, others = random.Random(part), copy_matrix(texts), " ".join(texts).split()
    rows = np.flatnonzero(in_part)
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


def _labelled(ids: list[int], label: str) -> NDArray[np.bool_]:
    row_of, pairs = {pk: row for row, pk in enumerate(ids)}, np.zeros((len(ids), len(ids)), bool)
    with Path(__file__).with_name("retellings.csv").open() as file:
        for pair in csv.DictReader(file):
            pairs[row_of[int(pair["id"])], row_of[int(pair["earlier_id"])]] = pair["label"] == label
    return pairs


def _fit(retellings: Retellings, rows: NDArray, tellings: NDArray) -> NDArray:
    """Weights under which a sum of 1 means even odds."""
    measures, is_retold = [], []
    for row in rows.tolist():
        evidence = retellings.evidence(retellings.index.corpus.text(row), before=row)
        measures.extend(evidence.measures)
        is_retold.extend(tellings[evidence.rows] == tellings[row])
    model = LogisticRegression(C=10_000, max_iter=1000).fit(measures, is_retold)
    return model.coef_[0] / -model.intercept_[0]
