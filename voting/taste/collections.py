"""“Others you might like”: a visitor's best unvoted items in a subject."""

import time
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from django.core.cache import cache

from content.display import items_for
from content.models import Item
from directory.models import Topic
from members.models import Visitor
from members.preferences import Preferences
from members.visitors import store
from recommend.taste import NearestVisitor, TasteModel
from recommend.taste.records import Mask
from runtime.limits import HOUR
from voting.history import history_of
from voting.item_pools import ItemPool, pool_of
from voting.next_item import unvoted
from voting.taste.lineups import lineup_of
from voting.taste.methods import predictors
from voting.taste.models import TasteSettings
from voting.taste.predicting import predict, taste_of
from voting.taste.publishing import model_version, published
from voting.taste.reading import votes_of
from voting.taste.reasons import Pick, explain_taste, put_in_words
from voting.taste.training import is_per_visitor

# Methods that read every item's words, and plug-ins, rank a sample of this many.
SAMPLE = 200
# What it takes to be called one of the crowd's favourites.
CROWD_VOTES, CROWD_AVERAGE = 3, 6


class Recommendation(NamedTuple):
    item: Item
    expected: float
    reason: str
    # Set if they have voted on it since the collection was made.
    vote: int | None


def collection_of(visitor: Visitor, subject_id: int, *, paging: bool) -> list[Pick]:
    """While `paging`, the list stays as it was, so votes between pages leave no gap."""
    if visitor.member_id is not None:
        visitor = store(visitor)  # Their list leaves out their own uploads.
    pool, settings = pool_of(subject_id), TasteSettings.current()
    # Everyone without a row shares one list, so crawlers cost no storage.
    newcomers = f"collection:{subject_id}"
    key = visitor.cache_prefix + newcomers if visitor.pk else newcomers
    kept = cache.get(key)
    if paging and kept is None:
        # Their first vote may have been cast on the first page of the shared list.
        shared = cache.get(newcomers)
        kept = shared if shared and shared["made"] < visitor.created.timestamp() else None
    stamp = (
        f"{visitor.vote_revision} {visitor.choices} {len(visitor.skipped)} {pool.revision} "
        f"{model_version()} {settings.collection_method} {settings.collection_size} "
        f"{int(20 * np.log1p(pool.vote_counts.sum()))}"
    )
    if kept is None or not (paging or kept["stamp"] == stamp):
        entries = _collect(visitor, pool, settings.collection_method, settings.collection_size)
        kept = {"stamp": stamp, "made": time.time(), "entries": entries}
        cache.set(key, kept, HOUR)
    return [Pick(*entry) for entry in kept["entries"]]


def recommendations(
    visitor: Visitor, entries: Sequence[Pick], preferences: Preferences
) -> list[Recommendation]:
    """One page of a collection, without items that were hidden since it was made."""
    ids = {pk for entry in entries for pk in (entry.item_id, entry.cited_item_id)}
    visible = {item.pk: item for item in items_for(list(ids), preferences)}
    topics = Topic.objects.in_bulk({entry.topic_id for entry in entries} - {0})
    history = history_of(visitor)
    return [
        Recommendation(
            item,
            entry.expected,
            put_in_words(entry, item, visible, topics),
            history.value_for(item.pk),
        )
        for entry in entries
        if (item := visible.get(entry.item_id))
    ]


def are_favourites(page: Sequence[Recommendation]) -> bool:
    """Whether the crowd has really voted for all of these."""
    items = [each.item for each in page]
    return all(
        item.vote_count >= CROWD_VOTES and (item.average or 0) >= CROWD_AVERAGE for item in items
    )


def _collect(visitor: Visitor, pool: ItemPool, method: str, size: int) -> list[Pick]:
    allowed, kind = unvoted(visitor, pool), predictors().get(method, TasteModel)
    if not allowed.any():
        return []
    entries: list[Pick] = []
    if issubclass(kind, NearestVisitor):
        if (matching := published(kind)) and (history := votes_of(visitor)):
            found = matching.collection(history, pool.ids[allowed], size)
            entries = [Pick(item_id, average, "neighbours") for item_id, average in found]
    elif kind is not TasteModel and visitor.vote_revision:
        entries = _best_of_a_sample(visitor, pool.ids[allowed].tolist(), method)[:size]
    # The taste model also stands in where the chosen method has nothing to go on.
    return entries or _by_taste(visitor, pool, allowed, size)


def _best_of_a_sample(visitor: Visitor, ids: list[int], method: str) -> list[Pick]:
    sample = np.random.default_rng(visitor.vote_revision).permutation(ids)[:SAMPLE]
    items = items_for(sample.tolist())
    prediction = predict(visitor, items, method)
    expected, guesses = prediction.expected.tolist(), prediction.guess.tolist()
    reason = "words" if is_per_visitor(predictors()[method]) else "method"
    return [
        Pick(items[place].pk, expected[place], reason, cited_vote=guesses[place])
        for place in np.lexsort((-prediction.distribution.max(axis=1), -prediction.expected))
    ]


def _by_taste(visitor: Visitor, pool: ItemPool, allowed: Mask, size: int) -> list[Pick]:
    lineup = lineup_of(pool, fresh=True)
    taste = taste_of(history_of(visitor), lineup.model)
    best = lineup.best(taste, allowed, size)
    repeats = np.tril(lineup.near_copies(best, best), -1).any(axis=1)
    repeated = set(pool.ids[best[repeats]].tolist())
    items = items_for(pool.ids[best].tolist())
    entries = explain_taste(lineup.model, votes_of(visitor), taste, items)
    return sorted(entries, key=lambda entry: (entry.item_id in repeated, -entry.expected))
