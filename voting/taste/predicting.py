"""A visitor's predicted votes, by any method."""

import logging
import weakref
from collections import deque
from collections.abc import Sequence

import numpy as np

from content.models import Item
from members.models import Visitor
from recommend.taste import History, Prediction, TasteModel
from recommend.taste.taste import Taste
from runtime.local_caches import process_cache
from voting import history as stored
from voting.taste.bayes import user_model
from voting.taste.methods import predictors
from voting.taste.models import TasteSettings
from voting.taste.publishing import published, taste_model
from voting.taste.reading import as_items, votes_of
from voting.taste.training import is_per_visitor

# A history holds its taste only weakly, so these latest few bound the memory that tastes take.
_kept: deque[Taste] = deque(maxlen=128)
process_cache(_kept.clear)

logger = logging.getLogger(__name__)


def predict(visitor: Visitor, items: Sequence[Item], method: str | None = None) -> Prediction:
    """By the admin's choice unless `method` names another.

    The taste model stands in for a predictor that is not trained yet, is gone, or fails.
    """
    kind = predictors().get(method or TasteSettings.current().predictor, TasteModel)
    asked = as_items(items)
    if is_per_visitor(kind):
        return user_model(visitor, forgets=getattr(kind, "forgets", False)).predict(asked.texts)
    if kind is not TasteModel and (predictor := published(kind)):
        try:
            return _checked(predictor.predict(votes_of(visitor), asked), len(asked))
        except Exception:
            logger.exception("The predictor %s failed", kind.name)
    model, history = taste_model(), stored.history_of(visitor)
    return model.predict(History(history.item_ids, history.values), asked, taste_of(history, model))


def _checked(prediction: Prediction, count: int) -> Prediction:
    numbers = np.column_stack([prediction.expected, prediction.distribution])
    if numbers.shape != (count, 11) or not np.isfinite(numbers).all():
        raise ValueError("A prediction needs ten finite chances and an expected vote per item.")
    return prediction


def taste_of(history: stored.History, model: TasteModel) -> Taste:
    """The taste is kept while they are voting, so that each new vote is learned by itself."""
    earlier = None
    if (kept := history.derived.get("taste")) and kept[0]() is model:
        earlier = kept[1]()
    taste = model.taste(History(history.item_ids, history.values), earlier)
    if taste is not earlier and len(history):
        _kept.append(taste)
        history.derived["taste"] = weakref.ref(model), weakref.ref(taste)
    return taste
