"""Every predictor and strategy, measured on the site's own votes, as lines to print."""

from collections.abc import Collection, Iterator

from recommend.taste import ItemAverage, TasteModel
from recommend.taste.replay import Replay
from voting.taste.choosing import make_strategy
from voting.taste.methods import predictors, strategies
from voting.taste.models import TasteSettings
from voting.taste.reading import read_community
from voting.taste.training import make_predictor


def evaluate_taste(names: Collection[str]) -> Iterator[str]:
    items, votes = read_community()
    if not votes:
        yield "There are no votes to replay yet."
        return
    replay = Replay(items, votes, make_predictor)
    if chosen := [name for name in predictors() if name in names]:
        yield from _predictors(chosen, replay)
    if chosen := [name for name in strategies() if name in names]:
        yield from _strategies(chosen, replay)


def _predictors(names: list[str], replay: Replay) -> Iterator[str]:
    baseline = replay.predictions(ItemAverage)
    yield f"{baseline.votes:,} votes of held-out visitors, each predicted from their earlier ones"
    yield f"{'Predictor':24}    RMSE  vs average   Exact   Training   Per vote"
    for name in dict.fromkeys([ItemAverage.name, *names]):
        kind = predictors()[name]
        try:
            score = baseline if kind is ItemAverage else replay.predictions(kind)
        except Exception as error:
            yield f"{name:24}failed: {error!r}"
        else:
            yield (
                f"{name:24}{score.error:8.3f}{score.error - baseline.error:+12.3f}"
                f"{score.exact:8.1%}{score.training_seconds:9.2f} s"
                f"{1000 * score.prediction_seconds:8.2f} ms"
            )
    yield ""


def _strategies(names: list[str], replay: Replay) -> Iterator[str]:
    yield "Each strategy picks among the items that held-out visitors voted on"
    yield f"{'Strategy':24}{'Mean vote':>10}{'Per choice':>13}"
    for name in names:
        try:
            strategy = make_strategy(name)
            kind = predictors().get(
                strategy.predictor or TasteSettings.current().predictor, TasteModel
            )
            result = replay.choices(strategy, kind)
        except Exception as error:
            yield f"{name:24}failed: {error!r}"
        else:
            figures = result and f"{result[0]:10.2f}{1000 * result[1]:10.2f} ms"
            yield f"{name:24}{figures or 'needs a visitor with three votes'}"
    yield ""
