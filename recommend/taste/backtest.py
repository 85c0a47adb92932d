"""How a visitor's votes compare with other people's, and how well they could be foreseen.

The model was trained on these very votes, so its own estimate of an item would flatter it. Items
are therefore described here as they would be without this visitor.
"""

from dataclasses import dataclass

import numpy as np

from recommend.taste.factorisation import MIDDLE, USUAL_APPEAL_SPREAD, without_votes
from recommend.taste.model import TasteModel
from recommend.taste.predictor import rows_of
from recommend.taste.records import Floats, History, Integers
from recommend.taste.taste import Taste

FEWEST_VOTES = 5
# With fewer votes from others, an item's factors may only echo this visitor's own vote.
ENOUGH_OTHERS = 30
# An average starts as if it had this many usual votes.
DAMPING = 4
# A difference counts once it is this many standard errors.
CLEAR = 2


@dataclass(frozen=True)
class OthersVotes:
    """For each item that the visitor voted on, the number and the sum of everyone else's votes."""

    counts: Integers
    sums: Integers


def is_clear(differences: Floats) -> bool:
    """Whether the mean is further from 0 than chance would put it."""
    if len(differences) < FEWEST_VOTES:
        return False
    return bool(abs(differences.mean()) > CLEAR * differences.std(ddof=1) / len(differences) ** 0.5)


def backtest(
    model: TasteModel, history: History, others: OthersVotes, earlier: History
) -> tuple[Floats, Floats]:
    """How far off each vote is estimated from the votes before it, and without any of them.

    The `earlier` votes only teach.
    """
    overall = (others.sums.sum() + DAMPING * MIDDLE) / (others.counts.sum() + DAMPING)
    usual = (others.sums + DAMPING * overall) / (others.counts + DAMPING)
    factors = _factors_without_own_votes(model, history, earlier)
    factors[others.counts < ENOUGH_OTHERS, : len(model.centre) - 1] = model.centre[1:]
    noise = model.noise + USUAL_APPEAL_SPREAD * DAMPING / (DAMPING + others.counts)
    surprises = history.values - usual
    taste = Taste.of(model.belief(earlier), factors, model.details(history.items), surprises, noise)
    estimates = np.clip(history.values - taste.misses(), 1, 10)
    return np.abs(history.values - estimates), np.abs(surprises)


def _factors_without_own_votes(model: TasteModel, history: History, earlier: History) -> Floats:
    """Taking out a vote that came after the training only makes the backtest a little harsher."""
    rows, rank = rows_of(model.table, history.items), len(model.centre) - 1
    factors = model.factors.take(rows, axis=0)
    everything = History(
        np.append(earlier.items, history.items), np.append(earlier.values, history.values)
    )
    taste = np.append(1, model.belief(everything).mean[:rank])
    means = np.column_stack([model.appeal[rows], factors[:, :rank]])
    precisions = np.full(len(rows), 1 / model.noise)
    means, _ = without_votes(means, model.variances[rows], taste, history.values, precisions)
    factors[:, :rank] = means[:, 1:]
    return factors
