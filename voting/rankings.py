"""A subject's best and worst items."""

import numpy as np
from numpy.typing import NDArray

from content.models import NEUTRAL_SCORE
from members.preferences import Preferences
from voting.item_pools import ItemPool, pool_of

LONGEST_LIST = 1000
# With fewer votes an item gets only a part of its lead, so a lone 10 cannot top a list.
ESTABLISHED_VOTES = 3
# The lead that the most reactions in an imported chat are worth: less than a lone 10.
REACTIONS_LEAD = 0.1


def ranking(subject_id: int, preferences: Preferences, *, best: bool) -> NDArray[np.int64]:
    """Up to date, so that a list agrees with the figures that it shows."""
    pool = pool_of(subject_id, fresh=True)
    [listed] = (pool.visible_mask(preferences) & has_merit(pool, best=best)).nonzero()
    order = np.argsort(-merits(pool, best=best)[listed], kind="stable")
    return pool.ids[listed[order[:LONGEST_LIST]]]


def merits(pool: ItemPool, *, best: bool = True) -> NDArray[np.float64]:
    """How far each item is from the middle of the scale, towards the best or the worst.

    An item on the list's side of the middle needs votes to rise, so its score counts. On the other
    side its weighted mean does, or else a single 1 would rank as better than many 4s.

    Reactions in an imported chat order the best list until an item has votes enough of its own.
    """
    direction = 1 if best else -1
    lead = direction * (pool.scores - NEUTRAL_SCORE)
    means = np.divide(
        pool.weighted_sums, pool.weights, out=pool.scores.copy(), where=pool.weights > 0
    )
    trust = np.minimum(pool.vote_counts / ESTABLISHED_VOTES, 1)
    merit = np.where(lead > 0, lead * trust, direction * (means - NEUTRAL_SCORE))
    if best and (most := pool.reactions.max(initial=0)):
        merit += REACTIONS_LEAD * pool.reactions / most * (1 - trust)
    return merit


def has_merit(pool: ItemPool, *, best: bool = True) -> NDArray[np.bool_]:
    """Which items can be ranked at all."""
    return (pool.vote_counts > 0) | (best & (pool.reactions > 0))
