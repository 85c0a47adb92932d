"""One training pass of naive Bayes, compiled. Only large trainings import it."""

import math

import numpy as np
from numpy.typing import NDArray

from recommend.classify.bags import Floats, Integers
from recommend.classify.compiling import compiled

Doubles = NDArray[np.float64]
Indexes = NDArray[np.int32]


@compiled
def take_pass(
    rows: Integers,
    lots: NDArray[np.bool_],
    documents: tuple[Indexes, Indexes, Floats, Indexes],
    rules: tuple[float, float, bool, bool],
    words: tuple[Floats, Floats, Floats, Floats],
    classes: tuple[Doubles, Doubles, Doubles],
    errors: tuple[Integers, Doubles, Integers, Doubles, Doubles],
    times_learned: Floats,
    guesses: Integers,
) -> None:
    """Do what `NaiveBayes._take_step` does for each of the rows, and fill in `guesses`.

    A document that is guessed right teaches the words that have had fewer than `mature` lessons.
    """
    starts, columns, values, truths = documents
    smoothing, mature, prior_from_errors, stored_penalty = rules
    counts, log_odds, known, lessons = words
    priors, penalties, stored_masses = classes
    ring_truths, ring_masses, pushed, error_counts, error_masses = errors
    size = len(priors)
    error_penalties, sums = np.empty(size), np.empty(size, np.float32)
    errors_changed = True
    for row in rows:
        if prior_from_errors and errors_changed:
            _logits(error_counts, 1.0, smoothing, priors)
        if errors_changed:
            _logits(error_masses, 1.0, smoothing, error_penalties)
        if stored_penalty:
            _logits(stored_masses, 0.0, smoothing, penalties)
        sums[:] = 0
        mass = known_mass = 0.0
        for term in range(starts[row], starts[row + 1]):
            value, word_odds = values[term], log_odds[columns[term]]
            mass += value
            known_mass += value * known[columns[term]]
            for place in range(size):
                sums[place] += value * word_odds[place]
        penalty, best = error_penalties if lots[row] else penalties, 0.0
        for place in range(size):
            score = sums[place] + priors[place] - known_mass * penalty[place]
            if place == 0 or score > best:
                guesses[row], best = place, score

        truth = truths[row]
        errors_changed = guesses[row] != truth
        if errors_changed:
            place = pushed[0] % len(ring_truths)
            if pushed[0] >= len(ring_truths):
                error_counts[ring_truths[place]] -= 1
                error_masses[ring_truths[place]] -= ring_masses[place]
            ring_truths[place], ring_masses[place] = truth, mass
            error_counts[truth] += 1
            error_masses[truth] += mass
            pushed[0] += 1
        learns_all = errors_changed or not stored_masses[truth]
        if learns_all or mature:
            times_learned[row] += 1
            for term in range(starts[row], starts[row + 1]):
                column = columns[term]
                if learns_all or lessons[column] < mature:
                    counts[column, truth] += values[term]
                    stored_masses[truth] += values[term]
                    lessons[column] += 1
                    known[column] = 1
                    _log_odds(counts[column], np.float32(smoothing), log_odds[column])


@compiled
def _log_odds(counts: Floats, smoothing: np.float32, out: Floats) -> None:
    """Most classes have not seen a word, and they share one logarithm."""
    total = counts.sum()
    unseen = np.log(smoothing / (total + smoothing))
    for place in range(len(counts)):
        count = counts[place]
        others = max(total - count, np.float32(0))
        out[place] = np.log((count + smoothing) / (others + smoothing)) if count else unseen


@compiled
def _logits(amounts: Doubles, extra: float, smoothing: float, out: Doubles) -> None:
    total = 0.0
    for place in range(len(amounts)):
        out[place] = max(amounts[place] + extra, smoothing)
        total += out[place]
    for place in range(len(amounts)):
        out[place] = math.log(out[place] / (total - out[place]))
