"""A pool's items, laid out so that ranking them all is a single matrix product."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from recommend.taste.model import TasteModel
from recommend.taste.predictor import rows_of
from recommend.taste.profiles import Profiles
from recommend.taste.records import NOBODY, SCALE, Floats, Integers, Items, Mask, later_votes
from recommend.taste.taste import Taste
from recommend.taste.traits import Traits

ENOUGH_VOTES = 10
NEAR_COPY = 0.5
# The details of all items are scored while they are this few, and otherwise a shortlist's.
FEW_DETAILS, SHORTLIST = 40_000, 48


@dataclass(frozen=True)
class Lineup:
    """Make it once for a model and a set of items, and follow their tallies with `tallied`."""

    model: TasteModel
    ids: Integers
    uploaded: Mask
    trained: Profiles
    trained_counts: Floats
    trained_totals: Floats
    scatter: Floats
    factors: Floats  # A row per factor, less the labels: the quickest layout for ranking.
    # Items with the same labels share a group, which has a row of factors here.
    groups: Integers
    group_labels: Floats
    signatures: Integers
    votes: Integers
    appeal: Floats
    doubt: Floats

    @classmethod
    def of(cls, model: TasteModel, items: Items) -> Self:
        """Only the texts of items newer than the model are read."""
        trained = model.profiles(replace(items, weights=np.zeros(len(items))))
        signatures = model.signatures.take(rows_of(model.table, items.ids), axis=0)
        new = np.flatnonzero(~model.knows(items.ids))
        signatures[new] = Traits(items.at(new), model.meaning_axes).signatures()
        counts = trained.histograms.sum(axis=1)
        labels = trained.factors[:, model.label_factors]
        label_sets = (labels > 0) @ (1 << np.arange(labels.shape[1]))
        _, firsts, groups = np.unique(label_sets, return_index=True, return_inverse=True)
        return cls(
            model,
            items.ids,
            items.uploaders != NOBODY,
            trained,
            counts,
            trained.histograms @ SCALE,
            trained.scatter(model.noise),
            np.ascontiguousarray(trained.factors[:, : model.label_factors.start].T),
            groups,
            labels[firsts],
            signatures,
            counts.round().astype(np.int64),
            trained.appeal,
            trained.doubt,
        )

    def tallied(self, votes: Integers, weights: Floats, totals: Floats) -> Self:
        """With each item's number of votes as of now, their weight and their weighted sum."""
        later = later_votes(weights, totals, self.trained_counts, self.trained_totals)
        heard = self.trained.hearing(*later, self.scatter)
        return replace(self, votes=votes, appeal=heard.appeal, doubt=heard.doubt)

    def scores(self, taste: Taste) -> Floats:
        """Each item's estimated vote by this visitor, less a constant."""
        return self.rough_scores(taste) + self.model.detail_scores(self.ids, taste.weights)

    def rough_scores(self, taste: Taste, label_bonus: Floats | float = 0.0) -> Floats:
        """The same without the items' details, and with a bonus for each label's factor."""
        scores: Floats = taste.mean[: len(self.factors)] @ self.factors
        scores += self.appeal
        if len(self.group_labels) > 1:
            liking = taste.mean[self.model.label_factors] + label_bonus
            scores += (self.group_labels @ liking).take(self.groups, mode="clip")
        return scores

    def shortlist(self, scores: Floats) -> Integers:
        """The positions whose details are worth scoring: the best of each stretch of the items."""
        if len(self.model.detail_values) <= FEW_DETAILS or len(scores) <= SHORTLIST:
            return np.arange(len(scores))
        stretch = len(scores) // SHORTLIST
        stretches = scores[: len(scores) // stretch * stretch].reshape(-1, stretch)
        best = stretches.argmax(axis=1) + np.arange(0, stretches.size, stretch)
        last = stretches.size - stretch
        best[-1] = last + scores[last:].argmax()
        return np.asarray(best)

    def best(self, taste: Taste, allowed: Mask, count: int) -> Integers:
        """The positions of the `count` allowed items with the highest scores, highest first."""
        positions = np.flatnonzero(allowed)
        scores, kept = self.rough_scores(taste)[positions], SHORTLIST + 4 * count
        if len(self.model.detail_values) > FEW_DETAILS and kept < len(scores):
            shortlist = np.argpartition(-scores, kept)[:kept]
            positions, scores = positions[shortlist], scores[shortlist]
        scores += self.model.detail_scores(self.ids[positions], taste.weights)
        return positions[np.argsort(-scores, kind="stable")[:count]]

    @cached_property
    def deviations(self) -> Floats:
        """How far each item's appeal may be from its estimate."""
        return np.sqrt(self.doubt)

    @cached_property
    def waiting(self) -> Integers:
        """Positions of items short of votes: members' uploads first, then the newest first."""
        positions = np.flatnonzero(self.votes < ENOUGH_VOTES)[::-1]
        uploaded = self.uploaded[positions]
        return np.concatenate([positions[uploaded], positions[~uploaded]])

    @cached_property
    def waiting_uploads(self) -> int:
        return int(self.uploaded[self.waiting].sum())

    def positions_of(self, ids: Integers) -> Integers:
        """The positions of those that are in the lineup, whose ids ascend."""
        positions = self.ids.searchsorted(ids)
        return np.asarray(positions[self.ids.take(positions, mode="clip") == ids])

    def near_copies(self, these: Integers, those: Integers) -> Mask:
        """Whether each of these (rows) shares most of its words with each of those."""
        mine, theirs = (
            self.signatures.take(these, axis=0)[:, None],
            self.signatures.take(those, axis=0),
        )
        return np.asarray(((mine == theirs) & (mine > 0)).sum(axis=2) > NEAR_COPY * mine.shape[2])
