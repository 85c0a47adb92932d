"""Choosing a round's item: what the group should like, within everyone's preferences."""

import random
from collections.abc import Collection, Sequence
from functools import reduce
from operator import and_

import numpy as np
from django.db.models import F

from content.display import items_for
from content.models import Item, Kind
from content.visibility import is_visible, visible_items
from members.models import Visitor
from participation.captions.posting import can_caption
from recommend.taste.groups import group_scores
from voting.history import history_of
from voting.item_pools import ALL_SUBJECTS, pool_of
from voting.next_item import offerable
from voting.taste.lineups import lineup_of
from voting.taste.predicting import predict, taste_of

# Every player's vote is predicted for this many items.
SHORTLIST = 24
# In points on the scale: if everyone has voted on it before, and for each of the latest rounds
# that had its subject. The jitter keeps parties of newcomers from all getting the same items.
STALENESS, FATIGUE, LATEST_ROUNDS, JITTER = 4.0, 0.3, 3, 0.3
NEWEST_PICTURES, PLAINEST_PICTURES = 300, 20
# Pages scroll a picture of a longer shape, which would push the captions out of sight.
TALLEST, WIDEST = 1.8, 2.6

_random = np.random.default_rng()


def suits_all(item: Item, visitors: Sequence[Visitor]) -> bool:
    return all(is_visible(item, visitor.preferences) for visitor in visitors)


def is_by_any(item: Item, visitors: Sequence[Visitor]) -> bool:
    return item.uploader_id is not None and any(v.member_id == item.uploader_id for v in visitors)


def pick_item(
    players: Sequence[Visitor],
    watchers: Sequence[Visitor],
    subject_ids: Collection[int],
    used: Sequence[int],
) -> Item | None:
    """`used` holds the earlier rounds' items, oldest first. Nobody gets their own upload."""
    bonuses = _shortlist(players, watchers, subject_ids, used)
    # The pool may lag, so the items themselves are checked again.
    items = [item for item in items_for(list(bonuses)) if suits_all(item, [*players, *watchers])]
    if not items:
        return None
    scores = group_scores([predict(player, items) for player in players])
    return items[int(np.argmax(scores + np.array([bonuses[item.pk] for item in items])))]


def pick_picture(
    everyone: Sequence[Visitor], subject_ids: Collection[int], used: Sequence[int]
) -> Item | None:
    """A still picture to caption, from those that have the fewest words in them already."""
    visible = reduce(and_, map(visible_items, {visitor.preferences for visitor in everyone}))
    pictures = visible.filter(kind=Kind.PICTURE, poster_file="", subject__in=subject_ids)
    pictures = pictures.filter(height__lte=TALLEST * F("width"), width__lte=WIDEST * F("height"))
    newest = pictures.exclude(pk__in=used).order_by("-pk").values_list("pk", "picture_text")
    plainest = sorted(newest[:NEWEST_PICTURES], key=lambda row: len(row[1]) + random.random())
    items = list(filter(can_caption, items_for([pk for pk, _ in plainest[:PLAINEST_PICTURES]])))
    return random.choice(items) if items else None


def _shortlist(
    players: Sequence[Visitor],
    watchers: Sequence[Visitor],
    subject_ids: Collection[int],
    used: Sequence[int],
) -> dict[int, float]:
    """The likeliest items by a rough score, each with what is added to it for variety."""
    pool = pool_of(ALL_SUBJECTS)
    allowed = np.isin(pool.subject_ids, list(subject_ids))
    for player in players:
        allowed &= offerable(player, pool)
    for watcher in watchers:
        allowed &= pool.visible_mask(watcher.preferences)
    allowed[pool.locate(used)[0]] = False
    if not allowed.any():
        return {}
    lineup = lineup_of(pool)
    bonuses = JITTER * _random.random(len(pool))
    for subject_id in pool.subject_ids[pool.locate(used[-LATEST_ROUNDS:])[0]]:
        bonuses[pool.subject_ids == subject_id] -= FATIGUE
    tastes = []
    for history in map(history_of, players):
        bonuses[pool.locate(history.item_ids)[0]] -= STALENESS / len(players)
        tastes.append(taste_of(history, lineup.model))
    rough = np.mean([lineup.rough_scores(taste) for taste in tastes], axis=0)
    # Details count linearly, so one pass serves the whole group.
    rough += lineup.model.detail_scores(pool.ids, np.mean([t.weights for t in tastes], axis=0))
    positions = np.flatnonzero(allowed)
    best = positions[np.argsort(-(rough + bonuses)[positions])[:SHORTLIST]]
    return dict(zip(pool.ids[best].tolist(), bonuses[best].tolist(), strict=True))
