"""Measures predictors and strategies on the votes of visitors that they were not trained on."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from time import process_time
from typing import cast

import numpy as np

from recommend.taste.lineup import Lineup
from recommend.taste.model import TasteModel
from recommend.taste.predictor import Predictor, row_table, rows_of
from recommend.taste.records import History, Integers, Items, Prediction, Votes
from recommend.taste.strategies import Strategy, Turn

FOLDS = 5
QUESTIONS = 3000
QUESTIONS_PER_VISITOR = 20
PICKS_PER_VISITOR = 10


@dataclass(frozen=True)
class Score:
    votes: int
    error: float  # Root mean square.
    exact: float
    training_seconds: float
    prediction_seconds: float


class Replay:
    """Holds a fifth of the visitors out. A small community takes turns, until there are enough.

    Equal seeds ask equal questions. `items` must ascend by id, and must not carry tallies, which
    would hold the answers. `make` gives an untrained predictor of a kind.
    """

    def __init__(
        self,
        items: Items,
        votes: Votes,
        make: Callable[[type[Predictor]], Predictor] = lambda kind: kind(),
        seed: int = 0,
    ) -> None:
        self.items, self.votes, self.make, self.seed = items, votes, make, seed
        self._folds = list(_folds(votes, seed))
        self._fits: dict[type[Predictor], list[tuple[Predictor, float]]] = {}

    def _trained(self, kind: type[Predictor]) -> list[tuple[Predictor, float]]:
        """For each fold, the predictor and its seconds of training. Each is trained only once."""
        if kind not in self._fits:
            fits = []
            for trained, _ in self._folds:
                started, predictor = process_time(), self.make(kind)
                predictor.fit(self.items, trained)
                fits.append((predictor, process_time() - started))
            self._fits[kind] = fits
        return self._fits[kind]

    def predictions(self, kind: type[Predictor]) -> Score:
        """Predict votes of the held-out visitors from their earlier ones."""
        votes, table, fits = self.votes, row_table(self.items.ids), self._trained(kind)
        misses, hits, predicting, random = [], [], 0.0, np.random.default_rng(self.seed)
        for (predictor, _), (_, people) in zip(fits, self._folds, strict=True):
            for asked in _questions(people, random):
                history = History(votes.items[asked[:-1]], votes.values[asked[:-1]])
                item = self.items.at(rows_of(table, votes.items[asked[-1:]]))
                started = process_time()
                prediction = predictor.predict(history, item)
                predicting += process_time() - started
                misses.append(prediction.expected[0] - votes.values[asked[-1]])
                hits.append(prediction.guess[0] == votes.values[asked[-1]])
        if not misses:
            raise ValueError("There are no votes to replay.")
        return Score(
            len(misses),
            float(np.sqrt(np.mean(np.square(misses)))),
            float(np.mean(hits)),
            float(np.mean([seconds for _, seconds in fits])),
            predicting / len(misses),
        )

    def choices(self, strategy: Strategy, kind: type[Predictor]) -> tuple[float, float] | None:
        """The mean vote for what a strategy shows, and the seconds per choice.

        It picks up to a third of the items that a held-out visitor voted on, one at a time, and
        learns each vote as it goes. None if nobody has three votes.
        """
        items, votes = self.items, self.votes
        given, seconds, random = [], 0.0, np.random.default_rng(self.seed)
        folds = zip(self._trained(TasteModel), self._trained(kind), self._folds, strict=True)
        for (model, _), (predictor, _), (_, people) in folds:
            lineup = Lineup.of(cast("TasteModel", model), items)
            for own in people:
                answers = dict(np.column_stack((votes.items[own], votes.values[own])).tolist())
                history, allowed, taste = History(), np.isin(items.ids, votes.items[own]), None
                for _ in range(min(PICKS_PER_VISITOR, len(own) // 3)):
                    started = process_time()
                    predict = partial(_predict, predictor, history, items)
                    taste = lineup.model.taste(history, taste)
                    item = strategy.choose(Turn(history, taste, lineup, allowed, predict, random))
                    seconds += process_time() - started
                    if item not in answers:
                        raise ValueError(f"It chose item {item}, which was not a candidate.")
                    given.append(answers.pop(item))
                    history = history.plus(item, given[-1])
                    allowed[np.searchsorted(items.ids, item)] = False
        return (float(np.mean(given)), seconds / len(given)) if given else None


def _predict(predictor: Predictor, history: History, items: Items, ids: Integers) -> Prediction:
    return predictor.predict(history, items.at(np.searchsorted(items.ids, ids)))


def _folds(votes: Votes, seed: int) -> Iterator[tuple[Votes, list[Integers]]]:
    """Training votes, and the positions of the votes of each visitor to be asked about."""
    order = np.argsort(votes.visitors, kind="stable")
    people, starts, counts = np.unique(votes.visitors[order], True, return_counts=True)
    shuffled = np.random.default_rng(seed).permutation(len(people))
    wanted = QUESTIONS
    for fold in range(min(FOLDS, len(people))):
        held = shuffled[fold::FOLDS]
        questions = np.minimum(counts[held], QUESTIONS_PER_VISITOR).cumsum()
        asked = held[: np.searchsorted(questions, wanted) + 1]
        yield (
            votes.where(~np.isin(votes.visitors, people[held])),
            [order[starts[person] : starts[person] + counts[person]] for person in asked],
        )
        wanted -= questions[-1]
        if wanted <= 0:
            return


def _questions(people: list[Integers], random: np.random.Generator) -> Iterator[Integers]:
    """Positions of a visitor's votes, up to and including the one to predict."""
    for own in people:
        for end in random.permutation(len(own))[:QUESTIONS_PER_VISITOR]:
            yield own[: end + 1]
