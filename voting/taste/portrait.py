"""“Your taste”: what a visitor's votes say about them. What they do not show is left unsaid."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from content.display import items_for
from content.models import Item
from directory.models import Topic
from members.models import Visitor
from recommend.taste import History
from recommend.taste.backtest import FEWEST_VOTES, OthersVotes, backtest, is_clear
from recommend.taste.favourites import favourite_words
from recommend.taste.leanings import HATED, LOVED, Leaning
from recommend.taste.records import Integers
from voting.taste.publishing import taste_model
from voting.taste.reading import votes_of
from voting.taste.topics import topic_leanings

LISTED = 5
LATEST_VOTES = 100
MILESTONES = (3, 5, 10, 20, 50)
# In points on the scale: a visitor who is this close to the others votes as they do.
ALIKE = 0.5


class Comparison(NamedTuple):
    """The visitor's average and other people's, over the items that both voted on."""

    mine: float
    theirs: float
    # "harsh", "kind", "fair", or "" while the difference may be chance.
    verdict: str


class Knowledge(NamedTuple):
    """Freddy's mean error on the visitor's latest votes, with their earlier votes and without."""

    votes: int
    error: float
    error_without: float
    # (votes, per cent closer), up to today.
    progress: list[tuple[int, int]]

    @property
    def gain(self) -> int:
        return self.progress[-1][1]


@dataclass(frozen=True)
class Portrait:
    vote_count: int
    histogram: list[int]
    comparison: Comparison | None
    knowledge: Knowledge | None
    loved_topics: list[tuple[Topic, float]]
    hated_topics: list[tuple[Topic, float]]
    loved_words: list[tuple[str, float]]
    hated_words: list[tuple[str, float]]
    loved_items: list[tuple[Item, int]]
    hated_items: list[tuple[Item, int]]


def portrait_of(visitor: Visitor) -> Portrait | None:
    history = votes_of(visitor)
    if not history:
        return None
    # Best first, and of equal votes the latest.
    newest_first = History(history.items[::-1], history.values[::-1])
    loved = _extremes(newest_first, newest_first.values - LOVED)
    hated = _extremes(newest_first, HATED - newest_first.values)
    split = max(len(history) - LATEST_VOTES, 0)
    latest = _pairs(history, np.arange(split, len(history)))
    ids = list({item_id for item_id, _ in loved + hated + latest})
    items = {item.pk: item for item in items_for(ids, visitor.preferences)}

    def shown(votes: list[tuple[int, int]]) -> list[tuple[Item, int]]:
        return [(items[item_id], value) for item_id, value in votes if item_id in items]

    votes = shown(latest)
    recent = History.of({item.pk: value for item, value in votes})
    earlier = History(history.items[:split], history.values[:split])
    others = _others_votes(visitor, votes)
    return Portrait(
        len(history),
        np.bincount(history.values - 1, minlength=10).tolist(),
        _comparison(recent, others),
        _knowledge(recent, others, earlier),
        *_topics(history),
        *favourite_words([(item.text, value) for item, value in votes]),
        shown(loved)[:LISTED],
        shown(hated)[:LISTED],
    )


def _pairs(history: History, positions: Integers) -> list[tuple[int, int]]:
    items, values = history.items[positions].tolist(), history.values[positions].tolist()
    return list(zip(items, values, strict=True))


def _extremes(history: History, margins: Integers) -> list[tuple[int, int]]:
    """Twice as many as are listed, since some may be hidden by now."""
    order = np.argsort(-margins.astype(np.int8), kind="stable")[: 2 * LISTED]  # A radix sort.
    return _pairs(history, order[margins[order] >= 0])


def _others_votes(visitor: Visitor, votes: list[tuple[Item, int]]) -> OthersVotes:
    own = 0 if visitor.void else 1  # A void vote is not in the item's tally.
    counts = np.array([max(item.vote_count - own, 0) for item, _ in votes], int)
    sums = np.array([item.vote_sum - own * value for item, value in votes], int)
    return OthersVotes(counts, np.clip(sums, counts, 10 * counts))


def _comparison(history: History, others: OthersVotes) -> Comparison | None:
    shared = others.counts > 0
    if shared.sum() < FEWEST_VOTES:
        return None
    mine, theirs = history.values[shared], others.sums[shared] / others.counts[shared]
    gaps = mine - theirs
    if abs(gaps.mean()) <= ALIKE:
        verdict = "fair"
    else:
        verdict = ("kind" if gaps.mean() > 0 else "harsh") if is_clear(gaps) else ""
    return Comparison(float(mine.mean()), float(theirs.mean()), verdict)


def _knowledge(history: History, others: OthersVotes, earlier: History) -> Knowledge | None:
    errors, errors_without = backtest(taste_model(), history, others, earlier)
    if not is_clear(errors_without - errors) or errors.mean() > 0.99 * errors_without.mean():
        return None
    gains = np.maximum(1 - errors.cumsum() / (errors_without.cumsum() + 1e-9), 0)
    counts = [*(count for count in MILESTONES if count < len(history)), len(history)]
    progress = [(len(earlier) + count, round(100 * gains[count - 1])) for count in counts]
    return Knowledge(len(history), float(errors.mean()), float(errors_without.mean()), progress)


def _topics(history: History) -> tuple[list[tuple[Topic, float]], list[tuple[Topic, float]]]:
    loved, hated = (found[:LISTED] for found in topic_leanings(history))
    topics = Topic.objects.in_bulk([each.key for each in loved + hated])

    def named(found: list[Leaning[int]]) -> list[tuple[Topic, float]]:
        return [(topics[each.key], each.average) for each in found if each.key in topics]

    return named(loved), named(hated)
