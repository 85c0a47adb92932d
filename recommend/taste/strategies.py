"""Ways to choose a visitor's next item."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from recommend.taste.lineup import Lineup
from recommend.taste.naive_bayes import NaiveBayes
from recommend.taste.profiles import Taste
from recommend.taste.records import History, Integers, Mask, Prediction

_OUTRANKS = 50


@dataclass(frozen=True)
class Turn:
    """One visitor about to be shown one item of a subject. At least one is `allowed`."""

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

    Items get noise the size of their uncertainty (Thompson sampling). In a large subject the
    luckiest unknown item would then beat every proven one, so there only a sample get it, and
    only on some turns. A share of the turns goes to items that are short of votes, and
    near-copies of recent items go to the back.
    """

    name = "curious"

    SAMPLED, LEAST_SAMPLING = 100, 0.2
    RECENT = 5
    LEAST_SHARE, SHARE_PER_UPLOAD, MOST_SHARE = 0.05, 0.03, 1 / 3

    def choose(self, turn: Turn) -> int:
        lineup, random = turn.lineup, turn.random
        scores = lineup.scores(turn.taste)
        if random.random() < max(self.SAMPLED / len(scores), self.LEAST_SAMPLING):
            sample = random.choice(len(scores), min(self.SAMPLED, len(scores)), replace=False)
            scores[sample] += np.sqrt(lineup.doubt[sample]) * random.standard_normal(len(sample))
        share = self.LEAST_SHARE + self.SHARE_PER_UPLOAD * lineup.waiting_uploads
        if random.random() < min(share, self.MOST_SHARE):
            scores[lineup.waiting[turn.allowed[lineup.waiting]][:1]] += _OUTRANKS
        np.putmask(scores, ~turn.allowed, -np.inf)
        recent = lineup.positions_of(turn.history.items[-self.RECENT :])
        best = scores.argmax(0, keepdims=True)
        if lineup.near_copies(recent, best).any():
            scores[lineup.near_copies(recent, slice(None)).any(axis=0)] -= 2 * _OUTRANKS
            best = scores.argmax(0, keepdims=True)
        return int(lineup.ids[best[0]])
