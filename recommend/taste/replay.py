"""Measures predictors and strategies on the votes of visitors that they were not trained on."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from time import process_time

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


def replay(make: Callable[[], Predictor], items: Items, votes: Votes, seed: int = 0) -> Score:
    """Hold a fifth of the visitors out, and predict votes of theirs from their earlier ones.

    A small community takes turns at being held out, until there are enough predictions. Equal
    seeds ask equal questions. `items` must not carry tallies, which would hold the answers.
    """
    table = row_table(items.ids)
    misses, hits, training, predicting = [], [], [], 0.0
    random = np.random.default_rng(seed)
    for trained, people in _folds(votes, seed):
        started = process_time()
        predictor = make()
        predictor.fit(items, trained)
        training.append(process_time() - started)
        for asked in _questions(people, random):
            history = History(votes.items[asked[:-1]], votes.values[asked[:-1]])
            item = items.at(rows_of(table, votes.items[asked[-1:]]))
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
        float(np.mean(training)),
        predicting / len(misses),
    )


def replay_choices(
    strategy: Strategy, make: Callable[[], Predictor], items: Items, votes: Votes, seed: int = 0
) -> tuple[float, float] | None:
    """The mean vote for what a strategy shows, and the seconds per choice.

    It picks up to a third of the items that a held-out visitor voted on, one at a time, and
    learns each vote as it goes. None if nobody has three votes. `items` must ascend by id.
    """
    given, seconds, random = [], 0.0, np.random.default_rng(seed)
    for trained, people in _folds(votes, seed):
        model, predictor = TasteModel(), make()
        model.fit(items, trained)
        if type(predictor) is TasteModel:
            predictor = model
        else:
            predictor.fit(items, trained)
        lineup = Lineup.of(model, items)
        for own in people:
            answers = dict(zip(votes.items[own].tolist(), votes.values[own].tolist(), strict=True))
            history, allowed = History(), np.isin(items.ids, votes.items[own])
            for _ in range(min(PICKS_PER_VISITOR, len(own) // 3)):
                started = process_time()
                predict = partial(_predict, predictor, history, items)
                turn = Turn(history, model.taste(history), lineup, allowed, predict, random)
                item = strategy.choose(turn)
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
