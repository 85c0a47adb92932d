"""The default classifier beside scikit-learn's LinearSVC, from raw text to predictions.

python -m benchmarks.directory.against_svm DATA
"""

import sys
from pathlib import Path
from time import process_time

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from benchmarks.directory.labelled import NAMES, Collection, load
from recommend.classify import TopicTree

CORRECTIONS = 100


def svm(collection: Collection) -> np.ndarray:
    model = make_pipeline(
        TfidfVectorizer(sublinear_tf=True), LinearSVC(C=0.5, class_weight="balanced")
    )
    return model.fit(collection.texts, collection.topics).predict(collection.test_texts)


def fit_tree(collection: Collection) -> TopicTree:
    tree = TopicTree()
    bags = tree.read(collection.texts)
    tree.fit(collection.parents, bags, collection.topics, np.arange(len(bags)))
    return tree


def correct(tree: TopicTree, collection: Collection, wrong: np.ndarray) -> tuple[int, float]:
    """How many corrections changed their document's prediction, and the seconds for one."""
    changed, seconds = 0, 0.0
    for document in wrong.tolist():
        text, topic = collection.test_texts[document], int(collection.test_topics[document])
        start = process_time()
        tree.learn(len(collection.texts) + document, text, topic)
        seconds += process_time() - start
        changed += tree.place(tree.read([text])).leaf[0] == topic
    return changed, seconds / len(wrong)


def main(folder: Path) -> None:
    """Our first time includes importing Numba and loading or compiling the training loop."""
    totals = np.zeros(2)
    for name in NAMES:
        collection = load(folder, name)
        start = process_time()
        theirs = svm(collection)
        between = process_time()
        tree = fit_tree(collection)
        ours = tree.place(tree.read(collection.test_texts)).leaf
        seconds = np.array([between - start, process_time() - between])
        totals += seconds
        for model, guesses, took in zip(
            ("LinearSVC", "margin"), (theirs, ours), seconds, strict=True
        ):
            score = f1_score(collection.test_topics, guesses, average="macro")
            print(f"{name:11}{model:10} macro-F1 {100 * score:.1f}  {took:5.2f} s")

        start = process_time()
        tree = fit_tree(collection)
        retraining = process_time() - start
        wrong = np.flatnonzero(ours != collection.test_topics)[:CORRECTIONS]
        changed, each = correct(tree, collection, wrong)
        print(
            f"{name:11}{changed} of {len(wrong)} corrections took hold, "
            f"{1000 * each:.1f} ms each: 1/{retraining / each:.0f} of a retraining",
            flush=True,
        )
    print(f"Together: {totals[1]:.1f} s against {totals[0]:.1f} s, {totals[1] / totals[0]:.2f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
