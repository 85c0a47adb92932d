"""Each pool as the taste model sees it, kept for as long as both stay the same."""

from dataclasses import dataclass

import numpy as np

from content.models import Item
from recommend.taste import Items, Lineup, TasteModel
from voting.item_pools import ItemPool
from voting.taste.publishing import taste_model
from voting.taste.reading import read_descriptions
from voting.taste.topics import topics_of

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
        kept = pool.derived["lineup"] = _Kept(Lineup.of(model, _items(pool, model)))
    kept.turns_left -= 1
    if fresh or kept.turns_left < 0:
        votes = pool.vote_counts.astype(np.int64)
        kept.lineup = kept.lineup.tallied(votes, pool.weights, pool.weighted_sums)
        kept.turns_left = len(pool) // ITEMS_PER_TURN
    return kept.lineup


def _items(pool: ItemPool, model: TasteModel) -> Items:
    """The model knows the rest of all but the newest items, so only those are read."""
    texts, kinds, sources = ([""] * len(pool) for _ in range(3))
    topics: list[list[int]] = [[]] * len(pool)
    new = pool.ids[~model.knows(pool.ids)][-MOST_TEXTS:].tolist()
    filed = topics_of(new)
    for row in read_descriptions(Item.objects.filter(pk__in=new)):
        place = pool.ids.searchsorted(row.pk)
        texts[place], kinds[place], sources[place] = row.text, row.kind, row.source
        topics[place] = filed.get(row.pk, [])
    return Items.of(
        pool.ids,
        texts,
        uploaders=pool.uploaders,
        subjects=pool.subject_ids,
        kinds=kinds,
        sources=sources,
        topics=topics,
    )
