"""Each pool as the taste model sees it, kept for as long as both stay the same."""

from dataclasses import dataclass

import numpy as np

from recommend.taste import Items, Lineup
from voting.item_pools import ItemPool
from voting.taste.publishing import taste_model
from voting.taste.reading import read_texts

# Of items newer than the model. So many that this matters make the worker retrain at once.
MOST_TEXTS = 100
# Following the tallies is a pass over the pool, so a large one does it every few turns.
ITEMS_PER_TURN = 500


@dataclass
class _Kept:
    lineup: Lineup
    turns_left: int = 0


def lineup_of(pool: ItemPool, *, fresh: bool = False) -> Lineup:
    model = taste_model()
    kept: _Kept | None = pool.derived.get("lineup")
    if kept is None or kept.lineup.model is not model:
        new = np.flatnonzero(~model.knows(pool.ids))[-MOST_TEXTS:]
        found, texts = read_texts(pool.ids[new].tolist()), [""] * len(pool)
        for position in new:
            texts[position] = found.get(pool.ids[position], "")
        subjects = np.full(len(pool), pool.subject_id)
        items = Items.of(pool.ids, texts, uploaders=pool.uploaders, subjects=subjects)
        kept = pool.derived["lineup"] = _Kept(Lineup.of(model, items))
    kept.turns_left -= 1
    if fresh or kept.turns_left < 0:
        votes = pool.vote_counts.astype(np.int64)
        kept.lineup = kept.lineup.tallied(votes, pool.weights, pool.weighted_sums)
        kept.turns_left = len(pool) // ITEMS_PER_TURN
    return kept.lineup
