"""Ways to choose a visitor's next item."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from recommend.taste.lineup import Lineup
from recommend.taste.naive_bayes import NaiveBayes
from recommend.taste.records import Floats, History, Integers, Mask, Prediction
from recommend.taste.taste import Taste

_OUTRANKS = 50


@dataclass(frozen=True)
class Turn:
    """One visitor about to be shown one item of a pool. At least one is `allowed`."""

    history: History
    taste: Taste
    lineup: Lineup
    allowed: Mask
    predict: Callable[[Integers], Prediction]
    random: np.random.Generator

    @property
    def candidates(self) -> Integers:
        """The ids of the items that may be shown, oldest first."""
        return self.lineup.ids[self.allowed]

    @property
    def votes(self) -> Integers:
        """How many votes each candidate has."""
        return self.lineup.votes[self.allowed]


class Strategy(ABC):
    name: ClassVar[str]
    # The predictor behind `turn.predict`. With None, the site's own choice.
    predictor: ClassVar[str | None] = None

    @abstractmethod
    def choose(self, turn: Turn) -> int:
        """One of `turn.candidates`."""


class Random(Strategy):
    name = "random"

    def choose(self, turn: Turn) -> int:
        candidates = turn.candidates
        return int(candidates[turn.random.integers(len(candidates))])


class ProbablyLiked(Strategy):
    """Draws at random until naive Bayes predicts `vote_limit` (Vl) or more.

    After `check_limit` (Cl) draws it settles for the best so far.
    """

    name = "probably-liked"
    predictor = NaiveBayes.name

    def __init__(self, vote_limit: int = 7, check_limit: int = 10) -> None:
        self.vote_limit, self.check_limit = vote_limit, check_limit

    def choose(self, turn: Turn) -> int:
        candidates = turn.candidates
        drawn = turn.random.choice(candidates, min(self.check_limit, len(candidates)), False)
        # Predicting all the draws together gives the same choice with one read of their texts.
        predicted = turn.predict(drawn).expected
        return int(drawn[np.minimum(predicted, self.vote_limit).argmax()])


class Curious(Strategy):
    """What the visitor will probably like most, with room for what nobody knows yet.

    Items get a bonus the size of their uncertainty (an upper confidence bound). In a large pool
    unknown items would then crowd out the proven ones, so there it is given only on some turns.
    A share of the turns goes to items that are short of votes. Topics, kinds and subjects that
    the visitor has not met get a bonus, a long run of one gets a penalty, and near-copies of
    recent items go to the back.
    """

    name = "curious"

    OPTIMISM, SMALL_POOL, LEAST_OPTIMISTIC_TURNS = 1.5, 300, 0.2
    LEAST_SHARE, SHARE_PER_UPLOAD, MOST_SHARE = 0.05, 0.03, 1 / 3
    # In points on the scale. The bonus for novelty is halved after NEWCOMER votes.
    NOVELTY, NEWCOMER = 1.5, 4
    FATIGUE, FREE_RUN, LONGEST_RUN = 0.8, 3, 20
    # Votes above the estimate say more about what to show than votes below it.
    FOLLOWING = 1.4
    JITTER = 0.03
    RECENT = 5

    def choose(self, turn: Turn) -> int:
        lineup, taste = turn.lineup, turn.taste
        for_optimism, for_waiting = turn.random.random(2)
        scores = lineup.rough_scores(taste, self._variety(turn))
        if for_optimism < max(self.SMALL_POOL / len(scores), self.LEAST_OPTIMISTIC_TURNS):
            scores += self.OPTIMISM * lineup.deviations
        share = self.LEAST_SHARE + self.SHARE_PER_UPLOAD * lineup.waiting_uploads
        if for_waiting < min(share, self.MOST_SHARE):
            waiting = lineup.waiting[turn.allowed[lineup.waiting]]
            # The newest upload, or else whichever of them the visitor should like most.
            scores[waiting[:1] if lineup.uploaded[waiting[:1]].any() else waiting] += _OUTRANKS
        np.putmask(scores, ~turn.allowed, -np.inf)

        positions = lineup.shortlist(scores)
        pulls = np.maximum(taste.pulls, self.FOLLOWING * taste.pulls)
        details = lineup.model.detail_scores(
            lineup.ids[positions], taste.details.weighted_sum(pulls)
        )
        scores = scores[positions] + details + self.JITTER * turn.random.random(len(positions))
        recent = lineup.positions_of(turn.history.items[-self.RECENT :])
        if lineup.near_copies(recent, positions[scores.argmax(0, keepdims=True)]).any():
            scores[lineup.near_copies(recent, positions).any(axis=0)] -= 2 * _OUTRANKS
        return int(lineup.ids[positions[scores.argmax()]])

    def _variety(self, turn: Turn) -> Floats | float:
        """A bonus for each label's factor, from the labels of the visitor's latest votes."""
        model, taste = turn.lineup.model, turn.taste
        if len(turn.lineup.group_labels) == 1:
            return 0.0
        had = taste.factors[::-1, model.label_factors] > 0
        overlong = np.logical_and.accumulate(had[: self.LONGEST_RUN])[self.FREE_RUN :].sum(axis=0)
        novelty = self.NOVELTY / (1 + taste.votes / self.NEWCOMER)
        points = novelty * ~had.any(axis=0) - self.FATIGUE * overlong
        return np.asarray(points / model.strengths[model.labels], np.float32)
