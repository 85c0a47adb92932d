"""“Your taste”: what a visitor's votes say about them."""

from dataclasses import dataclass

import numpy as np

from content.display import items_for
from content.models import Item
from members.models import Visitor
from recommend.taste import History, TasteModel
from recommend.taste.favourites import favourite_words
from recommend.taste.records import Integers
from voting.taste.publishing import taste_model
from voting.taste.reading import votes_of

LISTED = 5
READ_FOR_WORDS = 100
LOVED, HATED = 7, 4
MILESTONES = (1, 3, 10, 30, 100, 300, 1000, 3000)


@dataclass(frozen=True)
class Portrait:
    vote_count: int
    histogram: list[int]
    average: float
    # What an average visitor gives the same items.
    usual: float
    loved_words: list[tuple[str, float]]
    hated_words: list[tuple[str, float]]
    loved_items: list[tuple[Item, int]]
    hated_items: list[tuple[Item, int]]
    # (votes, per cent), up to today.
    certainty: list[tuple[int, int]]

    @property
    def generosity(self) -> float:
        return self.average - self.usual

    @property
    def certainty_now(self) -> int:
        return self.certainty[-1][1]


def portrait_of(visitor: Visitor) -> Portrait | None:
    history, model = votes_of(visitor), taste_model()
    if not history:
        return None
    # Best first, and of equal votes the latest.
    newest_first = History(history.items[::-1], history.values[::-1])
    loved = _extremes(newest_first, newest_first.values - LOVED)
    hated = _extremes(newest_first, HATED - newest_first.values)
    latest = _pairs(newest_first, np.arange(min(len(history), READ_FOR_WORDS)))
    ids = list({item_id for item_id, _ in loved + hated + latest})
    items = {item.pk: item for item in items_for(ids, visitor.preferences)}

    def shown(votes: list[tuple[int, int]]) -> list[tuple[Item, int]]:
        return [(items[item_id], value) for item_id, value in votes if item_id in items]

    loved_words, hated_words = favourite_words([(item.text, vote) for item, vote in shown(latest)])
    return Portrait(
        len(history),
        np.bincount(history.values - 1, minlength=10).tolist(),
        float(history.values.mean()),
        float(model.usual_votes(history.items).mean()),
        loved_words,
        hated_words,
        shown(loved)[:LISTED],
        shown(hated)[:LISTED],
        _certainty(model, history),
    )


def _pairs(history: History, positions: Integers) -> list[tuple[int, int]]:
    items, values = history.items[positions].tolist(), history.values[positions].tolist()
    return list(zip(items, values, strict=True))


def _extremes(history: History, margins: Integers) -> list[tuple[int, int]]:
    """Twice as many as are listed, since some may be hidden by now."""
    order = np.argsort(-margins.astype(np.int8), kind="stable")[: 2 * LISTED]  # A radix sort.
    return _pairs(history, order[margins[order] >= 0])


def _certainty(model: TasteModel, history: History) -> list[tuple[int, int]]:
    points, taste = [(0, 0)], None
    for count in [*(count for count in MILESTONES if count < len(history)), len(history)]:
        taste = model.taste(History(history.items[:count], history.values[:count]), taste)
        points.append((count, round(100 * model.certainty(taste))))
    return points
