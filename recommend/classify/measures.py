"""How well, how evenly and how quickly a classifier works."""

from collections.abc import Sequence
from dataclasses import dataclass
from time import process_time

import numpy as np
from numpy.typing import ArrayLike

from recommend.classify.bayes import NaiveBayes
from recommend.classify.methods import new_classifier


@dataclass(frozen=True)
class Rates:
    accuracy: float
    macro_f1: float
    recalls: dict[int, float]

    @property
    def deviation(self) -> float:
        """Of the recalls: low when every class is served alike."""
        return float(np.std(list(self.recalls.values())))


@dataclass(frozen=True)
class Measurement:
    seen: Rates  # On the training documents. Naive Bayes: as each came up in the last pass.
    held_out: Rates
    training_seconds: float
    classifying_seconds: float
    dictionary_size: int


def rates(truths: ArrayLike, guesses: ArrayLike) -> Rates:
    """
    >>> rates([1, 1, 2, 2], [1, 1, 1, 1]).recalls
    {1: 1.0, 2: 0.0}
    """
    labels, places = np.unique([np.asarray(truths), np.asarray(guesses)], return_inverse=True)
    true, guessed = places.reshape(2, -1)
    right = np.bincount(true, true == guessed, len(labels))
    sizes = np.bincount(true, minlength=len(labels))
    f1 = 2 * right / (sizes + np.bincount(guessed, minlength=len(labels)))
    present = sizes > 0
    recalls = zip(labels[present].tolist(), (right[present] / sizes[present]).tolist(), strict=True)
    return Rates(float(right.sum() / len(true)), float(f1.mean()), dict(recalls))


def measure(
    method: str,
    texts: Sequence[str],
    labels: ArrayLike,
    held_out_texts: Sequence[str],
    held_out_labels: ArrayLike,
) -> Measurement:
    """The times leave out reading the texts."""
    classifier = new_classifier(method)
    bags, held_out = classifier.reader.read(texts), classifier.reader.read(held_out_texts)
    start = process_time()
    classifier.fit(bags, labels)
    trained = process_time()
    guesses = classifier.predict(held_out)
    classified = process_time()
    if isinstance(classifier, NaiveBayes):
        seen, dictionary_size = classifier.last_pass, classifier.dictionary_size
    else:
        seen, dictionary_size = classifier.predict(bags), len(classifier.vocabulary)
    return Measurement(
        rates(labels, seen),
        rates(held_out_labels, guesses),
        trained - start,
        classified - trained,
        dictionary_size,
    )
