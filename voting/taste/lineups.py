"""Each shelf as the taste model sees it, kept for as long as both stay the same."""

from dataclasses import dataclass

import numpy as np

from recommend.taste import Items, Lineup
from voting.shelf import Shelf
from voting.taste.publishing import taste_model
from voting.taste.reading import read_texts

# Of items newer than the model. So many that this matters make the worker retrain at once.
MOST_TEXTS = 100
# Following the tallies is a pass over the shelf, so a large one does it every few turns.
ITEMS_PER_TURN = 500


@dataclass
class _Kept:
    lineup: Lineup
    turns_left: int = 0


def lineup_of(shelf: Shelf, *, fresh: bool = False) -> Lineup:
    model = taste_model()
    kept: _Kept | None = shelf.derived.get("lineup")
    if kept is None or kept.lineup.model is not model:
        new = np.flatnonzero(~model.knows(shelf.ids))[-MOST_TEXTS:]
        found, texts = read_texts(shelf.ids[new].tolist()), [""] * len(shelf)
        for position in new:
            texts[position] = found.get(shelf.ids[position], "")
        subjects = np.full(len(shelf), shelf.subject_id)
        items = Items.of(shelf.ids, texts, uploaders=shelf.uploaders, subjects=subjects)
        kept = shelf.derived["lineup"] = _Kept(Lineup.of(model, items))
    kept.turns_left -= 1
    if fresh or kept.turns_left < 0:
        votes = shelf.vote_counts.astype(np.int64)
        kept.lineup = kept.lineup.tallied(votes, shelf.weights, shelf.weighted_sums)
        kept.turns_left = len(shelf) // ITEMS_PER_TURN
    return kept.lineup
