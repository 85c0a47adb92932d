"""Does learning from confidently filed, unlabelled documents help? A tenth keep their labels.

python -m benchmarks.directory.self_training DATA
"""

import sys
from pathlib import Path

import numpy as np

from benchmarks.directory.labelled import NAMES, load
from recommend.classify import ROOT, TopicTree
from recommend.classify.measures import rates
from recommend.classify.self_training import fit_with_unlabelled


def main(folder: Path) -> None:
    """Only the training files are used: a quarter of each is held out."""
    for name in NAMES:
        collection, tree = load(folder, name), TopicTree()
        bags, topics = tree.read(collection.texts), collection.topics
        order = np.random.default_rng(0).permutation(len(bags))
        held_out, rest = np.split(order, [len(order) // 4])
        labelled = len(rest) // 10
        for documents in (rest[:labelled], rest):
            known = np.where(np.arange(len(documents)) < labelled, topics[documents], ROOT)
            taken = fit_with_unlabelled(
                tree, collection.parents, bags.take(documents), known, documents
            )
            score = rates(topics[held_out], tree.place(bags.take(held_out)).leaf).macro_f1
            print(f"{name:11}{taken:6} unlabelled taken, macro-F1 {100 * score:.1f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
