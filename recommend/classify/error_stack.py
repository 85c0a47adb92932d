"""The last errors of a classifier, summed per class in constant time."""

import numpy as np

from recommend.classify.classifier import GONE, with_class


class ErrorStack:
    """A ring of (true class, mass). The sums follow each arrival and departure.

    >>> errors = ErrorStack(length=2, classes=2)
    >>> for truth in (0, 0, 1):
    ...     errors.push(truth, mass=0.5)
    >>> errors.counts.tolist(), errors.masses.tolist()
    ([1.0, 1.0], [0.5, 0.5])
    """

    def __init__(self, length: int, classes: int) -> None:
        self.ring_truths = np.full(length, GONE)
        self.ring_masses = np.zeros(length)
        self.pushed = np.zeros((), np.int64)
        self.counts = np.zeros(classes)
        self.masses = np.zeros(classes)

    def push(self, truth: int, mass: float) -> None:
        place = int(self.pushed) % len(self.ring_truths)
        if (oldest := self.ring_truths[place]) != GONE:
            self.counts[oldest] -= 1
            self.masses[oldest] -= self.ring_masses[place]
        self.ring_truths[place], self.ring_masses[place] = truth, mass
        self.counts[truth] += 1
        self.masses[truth] += mass
        self.pushed += 1

    def add_class(self) -> None:
        self.counts, self.masses = with_class(self.counts), with_class(self.masses)
