"""Which item a visitor gets next."""

from dataclasses import dataclass

import numpy as np
from django.db import transaction
from numpy.typing import ArrayLike, NDArray

from content.display import item_with_id
from content.models import Item
from content.visibility import is_visible, with_subject_shown
from members.models import Visitor
from voting.history import History, history_of
from voting.item_pools import ALL_SUBJECTS, ItemPool, pool_of
from voting.taste.choosing import choose

MOST_SKIPS = 1000
# After this many picks turn out to be gone, the pool is out of date.
STALE_PICKS = 3


@dataclass(frozen=True)
class Offer:
    item: Item
    # Nothing new was left, so this is the item that they voted on longest ago.
    again: bool = False


@dataclass(frozen=True)
class WhatIf:
    """A history with a vote that is not cast yet, and the seed of the luck to choose with."""

    history: History
    seed: int


def next_item(
    visitor: Visitor,
    subject_id: int,
    among: ArrayLike | None = None,
    first_subjects: frozenset[int] | None = None,
    what_if: WhatIf | None = None,
) -> Offer | None:
    """Never their own, a hidden or a skipped item; one that they voted on only if none is left.

    With ALL_SUBJECTS, the `first_subjects` go before the others.
    """
    offer = _offer(visitor, pool_of(subject_id), among, first_subjects, what_if)
    if (offer is None or offer.again) and not what_if:
        # Before saying that nothing is left, look for what has arrived this very second.
        offer = _offer(visitor, pool_of(subject_id, fresh=True), among, first_subjects, what_if)
    return offer


def offerable(visitor: Visitor, pool: ItemPool) -> NDArray[np.bool_]:
    mask = pool.visible_mask(visitor.preferences)
    if visitor.member_id is not None:
        mask &= pool.uploaders != visitor.member_id
    if visitor.skipped:
        mask[pool.locate(visitor.skipped)[0]] = False
    return mask


def voted_positions(history: History, pool: ItemPool) -> NDArray[np.intp]:
    """Where in the pool the visitor's votes are, oldest first."""
    key = ("positions", pool.subject_id)
    revision, covered, positions = history.derived.get(key, (None, 0, None))
    if revision != pool.revision:
        positions = pool.locate(history.item_ids)[0]
    elif covered < len(history):
        positions = np.concatenate((positions, pool.locate(history.item_ids[covered:])[0]))
    history.derived[key] = (pool.revision, len(history), positions)
    return np.asarray(positions)


def unvoted(visitor: Visitor, pool: ItemPool) -> NDArray[np.bool_]:
    mask = offerable(visitor, pool)
    mask[voted_positions(history_of(visitor), pool)] = False
    return mask


def unvoted_count(visitor: Visitor) -> int:
    """How many items on the whole site are waiting for their vote."""
    return int(unvoted(visitor, pool_of(ALL_SUBJECTS)).sum())


def may_offer(visitor: Visitor, item: Item) -> bool:
    own = visitor.member_id is not None and item.uploader_id == visitor.member_id
    skipped = item.pk in visitor.skipped
    preferences = with_subject_shown(visitor.preferences, item.subject_id)
    return is_visible(item, preferences) and not (own or skipped)


def skip(visitor: Visitor, item_id: int) -> None:
    """Move on without a vote, for an item that the visitor reported or cannot view."""
    with transaction.atomic():
        row = Visitor.objects.filter(pk=visitor.pk)
        others = [other for other in row.select_for_update().get().skipped if other != item_id]
        visitor.skipped = [*others, item_id][-MOST_SKIPS:]
        row.update(skipped=visitor.skipped)


def _offer(
    visitor: Visitor,
    pool: ItemPool,
    among: ArrayLike | None,
    first_subjects: frozenset[int] | None,
    what_if: WhatIf | None,
) -> Offer | None:
    history, seed = (what_if.history, what_if.seed) if what_if else (history_of(visitor), None)
    allowed = offerable(visitor, pool)
    if among is not None:
        allowed &= np.isin(pool.ids, among)
    voted = voted_positions(history, pool)
    candidates = allowed.copy()
    candidates[voted] = False
    for _ in range(STALE_PICKS):
        again = not candidates.any()
        if again and not allowed.any():
            break
        if again:
            position = int(voted[allowed[voted]][0])
        elif first_subjects and (first := candidates & pool.in_subjects(first_subjects)).any():
            position = choose(visitor, history, pool, first, seed)
        else:
            position = choose(visitor, history, pool, candidates, seed)
        item = item_with_id(int(pool.ids[position]))
        if item and item.subject_id == pool.subject_ids[position] and may_offer(visitor, item):
            return Offer(item, again)
        allowed[position] = candidates[position] = False
    return None
