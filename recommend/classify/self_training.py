"""Learning from unlabelled documents that the tree files with confidence."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from recommend.classify.bags import Bags
from recommend.classify.tree import ROOT, TopicTree

CONFIDENT = 0.7


def fit_with_unlabelled(
    tree: TopicTree, parents: Mapping[int, int], bags: Bags, topics: ArrayLike, ids: ArrayLike
) -> int:
    """Fit to the labelled documents, then again with those of topic ROOT that it is confident of.

    Returns how many of those were taken.
    """
    topics, ids = np.array(topics, np.int64), np.asarray(ids, np.int64)
    labelled, unlabelled = np.flatnonzero(topics != ROOT), np.flatnonzero(topics == ROOT)
    tree.fit(parents, bags.take(labelled), topics[labelled], ids[labelled])
    placed = tree.place(bags.take(unlabelled))
    confident = (placed.confidence >= CONFIDENT) & (placed.topic != ROOT)
    topics[unlabelled[confident]] = placed.leaf[confident]
    taught = np.flatnonzero(topics != ROOT)
    tree.fit(parents, bags.take(taught), topics[taught], ids[taught])
    return int(confident.sum())
