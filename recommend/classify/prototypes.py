"""What a sentence encoder adds to filing: how near a document's meaning is to each topic's."""

from collections.abc import Mapping

import numpy as np

from recommend.classify.bags import Floats
from recommend.matching.meanings import Meanings, Vectors, unit

EXAMPLES_PER_NAME = 4  # A topic's names together count as much as this many documents.
SHARPNESS = 12  # Turns cosines into log-probabilities.


class Prototypes:
    """A topic's prototype is the mean direction of its names and its example documents."""

    def __init__(
        self, meanings: Meanings, names: Mapping[int, Vectors], examples: Mapping[int, list[int]]
    ) -> None:
        """Both mappings are by topic. Examples are the ids of documents in `meanings`."""
        self._meanings = meanings
        self._topics = sorted({*names, *examples})
        sums = np.zeros((len(self._topics), meanings.vectors.shape[1]), np.float32)
        for total, topic in zip(sums, self._topics, strict=True):
            total += meanings.directions(meanings.stored(examples.get(topic, []))).sum(axis=0)
            if topic in names:
                total += EXAMPLES_PER_NAME * unit(meanings.directions(names[topic]).sum(axis=0))
        self._directions = unit(sums)

    def hints(self, ids: list[int]) -> dict[int, Floats]:
        """For `TopicTree.place`. A document without a vector gets zeros."""
        documents = self._meanings.directions(self._meanings.stored(ids))
        scores = (SHARPNESS * self._directions @ documents.T).astype(np.float32)
        return dict(zip(self._topics, scores, strict=True))
