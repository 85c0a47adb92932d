"""A tree of topics with a classifier wherever its documents part ways."""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from recommend.classify.bags import Bags, Floats, Integers
from recommend.classify.classifier import Classifier, softmax
from recommend.classify.methods import DEFAULT_METHOD, new_classifier
from recommend.classify.vocabulary import UNKNOWN

ROOT = 0  # The parent of the top topics; as an answer, no topic.
SURE = 0.5  # A document goes down while its topic is more probable than all the others together.
SECOND = 0.3  # A runner-up this probable becomes its second topic.
_WORTH_FOLLOWING = 0.01


@dataclass
class Placements:
    """One entry per document in each array."""

    topic: Integers  # The deepest that is sure.
    second: Integers
    leaf: Integers  # The most probable end of a path, however unsure.
    confidence: Floats  # The leaf's probability: the product of those along its path.
    runner_up: Integers
    runner_up_confidence: Floats

    def offer(self, documents: Integers, leaf: int, probabilities: Floats) -> None:
        better = probabilities > self.runner_up_confidence[documents]
        documents, probabilities = documents[better], probabilities[better]
        best = probabilities > self.confidence[documents]
        self.runner_up[documents] = np.where(best, self.leaf[documents], leaf)
        self.runner_up_confidence[documents] = np.minimum(self.confidence[documents], probabilities)
        self.leaf[documents[best]], self.confidence[documents[best]] = leaf, probabilities[best]


class TopicTree:
    """Topics are positive integers. Each node's classifier has statistics of its own, and a class
    for each sub-topic, with everything below folded in, and one for the node's own documents.

    >>> tree = TopicTree()
    >>> bags = tree.read(["cats purr", "dogs bark", "stars shine"])
    >>> tree.fit({1: ROOT, 2: 1, 3: 1, 4: ROOT}, bags, topics=[2, 3, 4], ids=[10, 11, 12])
    [0, 1]
    >>> tree.place(tree.read(["a dog can bark", "stars"])).leaf.tolist()
    [3, 4]
    """

    def __init__(self, method: str = DEFAULT_METHOD) -> None:
        self.method = method
        self.reader = new_classifier(method).reader
        self.parents: dict[int, int] = {}
        self.classifiers: dict[int, Classifier] = {}
        self.only_ways: dict[int, int] = {}  # Nodes whose documents all go one way.
        self.fingerprints: dict[int, int] = {}  # Of what each classifier was fitted to.

    def read(self, texts: Iterable[str]) -> Bags:
        return self.reader.read(texts)

    def fit(
        self, parents: Mapping[int, int], bags: Bags, topics: ArrayLike, ids: ArrayLike
    ) -> list[int]:
        """Fit the tree to the documents, and return the nodes that had to be trained.

        A node whose documents and classes are as before keeps its classifier. So after topics are
        added, moved or merged, calling this again trains only the nodes that the change touches.
        """
        self.parents = dict(parents)
        topics, ids = np.asarray(topics, np.int64), np.asarray(ids, np.int64)
        used, used_places = np.unique(topics, return_inverse=True)
        paths = [self.path(topic) for topic in used.tolist()]
        steps = np.tile(used[:, None], max(map(len, paths), default=0) + 1)
        for row, path in enumerate(paths):
            steps[row, : len(path)] = path
        kept, self.classifiers, self.only_ways = self.classifiers, {}, {}
        trained = []
        pending = [(ROOT, 0, np.flatnonzero(bags.sizes))]
        while pending:
            node, depth, documents = pending.pop()
            labels = steps[used_places[documents], depth]
            ways = np.unique(labels).tolist()
            pending += [(way, depth + 1, documents[labels == way]) for way in ways if way != node]
            if len(ways) == 1:
                self.only_ways[node] = ways[0]
            elif ways:
                own = bags if len(documents) == len(bags) else bags.take(documents)
                fingerprint = _fingerprint(own.keys, own.counts, labels, ids[documents])
                if node not in kept or self.fingerprints.get(node) != fingerprint:
                    kept[node] = new_classifier(self.method).fit(own, labels, ids[documents])
                    trained.append(node)
                self.classifiers[node], self.fingerprints[node] = kept[node], fingerprint
        return trained

    def path(self, topic: int) -> list[int]:
        """From the top topic down to this one."""
        path: list[int] = []
        while topic != ROOT:
            if topic not in self.parents or topic in path:
                raise ValueError(f"Topic {topic} does not lead up to the root.")
            path.append(topic)
            topic = self.parents[topic]
        return path[::-1]

    def place(self, bags: Bags, hints: Mapping[int, Floats] | None = None) -> Placements:
        """Documents without text get no leaf, and those without a known word or a hint no topic.

        `hints` is evidence other than words: by topic, a log-probability for each document.
        """
        topics = (np.zeros(len(bags), np.int64) for _ in range(4))
        topic, second, leaf, runner_up = topics
        confidences = np.zeros((2, len(bags)), np.float32)
        placed = Placements(topic, second, leaf, confidences[0], runner_up, confidences[1])
        if not self.classifiers:
            return placed
        documents = np.flatnonzero(bags.sizes)
        hints = {topic: hint for topic, hint in (hints or {}).items() if topic in self.parents}
        best_below = self._best_below(hints)
        pending = [(ROOT, documents, np.ones(len(documents), np.float32))]
        while pending:
            node, documents, reached = pending.pop()
            ways, chances = self._chances(node, bags, documents)
            added = [(hints if way == node else best_below).get(way) for way in ways]
            known = [hint[documents] for hint in added if hint is not None]
            if len(known) == len(ways):
                chances = softmax(np.log(chances + 1e-9) + np.transpose(known))
            likeliest = chances.argmax(axis=1)
            for place, way in enumerate(ways):
                onward = reached * chances[:, place]
                going = (onward >= _WORTH_FOLLOWING) | (likeliest == place)
                if way == node:
                    placed.offer(documents[going], node, onward[going])
                elif going.any():
                    placed.topic[documents[onward > SURE]] = way
                    pending.append((way, documents[going], onward[going]))
        is_hinted = np.any([hint != 0 for hint in hints.values()], axis=0)
        placed.topic[~(self._has_known_words(bags) | is_hinted)] = ROOT
        close = (placed.topic == placed.leaf) & (placed.runner_up_confidence >= SECOND)
        placed.second[close] = placed.runner_up[close]
        return placed

    def _best_below(self, hints: Mapping[int, Floats]) -> dict[int, Floats]:
        """For each topic, the strongest hint at it or at any topic below it."""
        best: dict[int, Floats] = {}
        for topic, hint in hints.items():
            for step in self.path(topic):
                best[step] = np.maximum(best.get(step, hint), hint)
        return best

    def _chances(self, node: int, bags: Bags, documents: Integers) -> tuple[list[int], Floats]:
        if classifier := self.classifiers.get(node):
            own = bags if len(documents) == len(bags) else bags.take(documents)
            return classifier.classes.tolist(), classifier.probabilities(own)
        return [self.only_ways.get(node, node)], np.ones((len(documents), 1), np.float32)

    def _has_known_words(self, bags: Bags) -> np.typing.NDArray[np.bool_]:
        node = ROOT
        while node not in self.classifiers:
            node = self.only_ways[node]
        known = np.flatnonzero(self.classifiers[node].vocabulary.find(bags.keys) != UNKNOWN)
        return np.diff(np.searchsorted(known, bags.starts)) > 0

    def learn(self, document: int, text: str, topic: int) -> bool:
        """Add or relabel one document. Put a new topic into `parents` first.

        Returns False if it opens a second way at a node that had one: that node needs `fit`.
        """
        bag = self.read([text])
        self._forget(document, bag)
        if not len(bag.keys):
            return True
        path, complete = self.path(topic), True
        for node, way in zip([ROOT, *path], [*path, topic], strict=True):
            if node in self.classifiers:
                self.classifiers[node].learn(document, bag, way)
                self.fingerprints.pop(node, None)
            elif self.only_ways.setdefault(node, way) != way:
                complete = False
        return complete

    def forget(self, document: int, text: str) -> None:
        self._forget(document, self.read([text]))

    def _forget(self, document: int, bag: Bags) -> None:
        node, way = None, ROOT
        while way != node:
            node = way
            if node not in self.classifiers:
                way = self.only_ways.get(node, node)
            elif label := self.classifiers[node].label_of(document):
                self.classifiers[node].forget(document, bag)
                self.fingerprints.pop(node, None)
                way = label

    def explain(self, text: str, topics: Iterable[int], most: int = 6) -> dict[int, list[str]]:
        """For each topic, the words that pull the text furthest along the path to it."""
        bag, names = self.read([text]), self.reader.name_words(text)
        return {topic: self._strongest(bag, names, topic, most) for topic in topics}

    def _strongest(self, bag: Bags, names: dict[int, str], topic: int, most: int) -> list[str]:
        pulls = dict.fromkeys(names, 0.0)
        path = self.path(topic)
        for node, way in zip([ROOT, *path], [*path, topic], strict=True):
            if node in self.classifiers and way in self.classifiers[node].classes:
                evidence = self.classifiers[node].evidence(bag, way)
                for key in pulls:
                    pulls[key] += evidence.get(key, 0)
        strongest = sorted(pulls, key=pulls.__getitem__, reverse=True)[:most]
        return [names[key] for key in strongest if pulls[key] > 0]


def _fingerprint(*arrays: np.typing.NDArray[np.number]) -> int:
    checksum = 0
    for array in arrays:
        checksum = zlib.crc32(array.data, checksum)
    return checksum
