"""Choosing the next item. With the default strategy this makes no query."""

import logging

import numpy as np

from content.models import Item
from members.models import Visitor
from recommend.taste import Curious, History, Prediction, ProbablyLiked, Random, Strategy, Turn
from recommend.taste.records import Integers, Mask
from voting import history as stored
from voting.experiments.assignment import arm_of
from voting.item_pools import ItemPool
from voting.taste.lineups import lineup_of
from voting.taste.methods import strategies
from voting.taste.models import TasteSettings
from voting.taste.predicting import predict, taste_of

logger = logging.getLogger(__name__)
_random = np.random.default_rng()


def strategy_name(visitor: Visitor) -> str:
    if arm := arm_of(visitor):
        return arm.strategy
    return Random.name if visitor.preferences.surprise_me else TasteSettings.current().strategy


def make_strategy(name: str) -> Strategy:
    """With the admin's settings. The default stands in for a plug-in that is gone."""
    if name == ProbablyLiked.name:
        settings = TasteSettings.current()
        return ProbablyLiked(settings.vote_limit, settings.check_limit)
    return strategies().get(name, Curious)()


def choose(
    visitor: Visitor,
    history: stored.History,
    pool: ItemPool,
    candidates: Mask,
    seed: int | None = None,
) -> int:
    """The position on the pool of one of the candidates, of which there is at least one."""
    strategy, lineup = make_strategy(strategy_name(visitor)), lineup_of(pool)

    def predict_ids(ids: Integers) -> Prediction:
        found = Item.objects.in_bulk(ids.tolist())
        items = [found.get(pk) or Item(pk=pk, subject_id=pool.subject_id) for pk in ids.tolist()]
        return predict(visitor, items, strategy.predictor)

    votes, taste = History(history.item_ids, history.values), taste_of(history, lineup.model)
    random = _random if seed is None else np.random.default_rng(seed)
    turn = Turn(votes, taste, lineup, candidates, predict_ids, random)
    try:
        return _position(strategy.choose(turn), turn)
    except Exception:
        logger.exception("The strategy %s failed", strategy.name)
        return _position(Random().choose(turn), turn)


def _position(item_id: int, turn: Turn) -> int:
    position = int(turn.lineup.ids.searchsorted(item_id))
    if turn.lineup.ids[position] != item_id or not turn.allowed[position]:
        raise ValueError(f"Item {item_id} is not a candidate.")
    return position
