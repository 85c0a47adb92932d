"""The margin classifier's training loop, compiled. Only large trainings import it."""

import numpy as np
from numpy.typing import NDArray

from recommend.classify.bags import Floats, Integers
from recommend.classify.compiling import compiled


@compiled
def descend(
    rows: Integers,
    starts: NDArray[np.int32],
    columns: NDArray[np.int32],
    values: Floats,
    truths: NDArray[np.int32],
    slacks: Floats,
    intercept_rate: float,
    weights: Floats,
    intercepts: Floats,
    shares: Floats,
) -> None:
    """Take the step of `MarginClassifier._step` for each of the rows."""
    classes = len(intercepts)
    scores = np.empty(classes, np.float32)
    for row in rows:
        scores[:] = intercepts
        for term in range(starts[row], starts[row + 1]):
            value, term_weights = values[term], weights[columns[term]]
            for place in range(classes):
                scores[place] += value * term_weights[place]
        for place in range(classes):
            side = 1.0 if place == truths[row] else -1.0
            slack, share = slacks[truths[row], place], shares[row, place]
            share += (side - scores[place] - slack * share) / (1 + intercept_rate + slack)
            change = np.float32(side * max(0.0, side * share) - shares[row, place])
            if change:
                shares[row, place] += change
                intercepts[place] += intercept_rate * change
                for term in range(starts[row], starts[row + 1]):
                    weights[columns[term], place] += change * values[term]
