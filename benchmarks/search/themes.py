"""How many of the top five related jokes share the joke's category, beside TF-IDF.

A place that is left empty counts as a miss.
"""

import json
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.search.copies import copy_matrix
from benchmarks.search.encoding import meanings_of
from recommend.matching.corpus import Document
from recommend.matching.index import Index
from recommend.matching.matchers import MATCHERS, aggregate, match
from recommend.matching.related import Match, related

ASKED = 15
SLOW_SAMPLE = 100
BANDS = (0, 0.2, 0.4, 0.6, 0.8, 1)


def report(data: Path, part: int, encoder: str | None, *, classic: bool = False) -> None:
    jokes = json.loads((data / "jokes" / "jokes.json").read_text())
    jokes = [joke for joke in jokes if joke["category"] != "Miscellaneous"]
    texts = [joke["body"] for joke in jokes]
    index = Index.of(Document(row, "", text) for row, text in enumerate(texts))
    is_copy = copy_matrix(texts)
    sources = [row for row, joke in enumerate(jokes) if joke["id"] % 2 == part]

    def precision(source: int, found: list[int]) -> float:
        kept = [source]
        for row in found:
            kept += [row] * (not is_copy[row, kept].any())
        return sum(jokes[row]["category"] == jokes[source]["category"] for row in kept[1:6]) / 5

    def tfidf(**options: Any) -> Callable[[int], list[int]]:
        vectors = TfidfVectorizer(**options).fit_transform(texts)
        by_term = vectors.T.tocsr()
        return lambda row: np.argsort(-(vectors[row] @ by_term).toarray()[0])[:ASKED].tolist()

    def ids(matcher: Callable[..., list[Match]]) -> Callable[[int], list[int]]:
        return lambda row: [found.id for found in matcher(index, row, limit=ASKED)]

    default = partial(related, meanings=meanings_of(encoder, texts))
    methods = {
        "default": ids(default),
        "TF-IDF": tfidf(),
        "TF-IDF, sublinear": tfidf(sublinear_tf=True),
        "TF-IDF, sublinear, stop words": tfidf(sublinear_tf=True, stop_words="english"),
    }
    if classic:
        methods = {name: ids(partial(match, name)) for name in MATCHERS}
        methods["aggregate"] = ids(partial(aggregate, average_votes=lambda ids: {}))
    scores = {}
    for name, method in methods.items():
        is_slow = "Levenshtein" in name or name == "aggregate"
        rows = sources[:: len(sources) // SLOW_SAMPLE] if is_slow else sources
        started = time.process_time()
        found = [method(row) for row in rows]
        each = (time.process_time() - started) / len(rows) * 1000
        scores[name] = np.array(list(map(precision, rows, found)))
        line = f"{name}: {scores[name].mean():.1%} over {len(rows)} jokes, {each:.1f} ms each"
        if name.startswith("TF-IDF"):
            lead = 100 * (scores["default"] - scores[name])
            line += (
                f"; default leads by {lead.mean():.1f} ± {1.96 * lead.std() / len(lead) ** 0.5:.1f}"
            )
        print(line)
    if not classic:
        shown = [
            (found.score, jokes[found.id]["category"] == jokes[row]["category"])
            for row in sources
            for found in default(index, row)
        ]
        _report_calibration(*np.array(shown).T)


report_classic = partial(report, classic=True)


def _report_calibration(likenesses: np.ndarray, same: np.ndarray) -> None:
    for low, high in pairwise(BANDS):
        if (band := (likenesses > low) & (likenesses <= high)).any():
            print(f"alike {low:.0%} to {high:.0%}: {same[band].mean():.0%} of {band.sum()} do")
