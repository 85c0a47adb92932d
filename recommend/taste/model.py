"""The default predictor: a Bayesian factorisation, themes from words, and voting habits."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from recommend.taste import habits
from recommend.taste.episodes import make_episodes
from recommend.taste.factorisation import MIDDLE, Factorisation
from recommend.taste.predictor import Predictor, by_row, row_table, rows_of
from recommend.taste.profiles import Profiles, Taste
from recommend.taste.records import (
    SCALE,
    Floats,
    History,
    Integers,
    Items,
    Mask,
    Prediction,
    Votes,
    later_votes,
    spread_out,
)
from recommend.taste.traits import Traits, find_themes

THEME_STRENGTH = 0.4
OFFSET_STRENGTH = 0.5


class TasteModel(Predictor):
    """Knows items only. A visitor's taste is one small linear solve over their own votes.

    >>> model = TasteModel()
    >>> model.fit(Items.of([1, 2]), Votes.of([7, 7, 8, 8], [1, 2, 1, 2], [9, 2, 10, 3]))
    >>> liked, disliked = model.predict(History(), Items.of([1, 2])).expected
    >>> bool(liked > disliked)
    True
    """

    name = "taste"

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    def fit(self, items: Items, votes: Votes) -> None:
        random = np.random.default_rng(self.seed)
        self.table = row_table(items.ids)
        votes = _by_visitor(by_row(self.table, votes), random)
        traits = Traits(items)
        self.vocabulary = traits.shared()
        matrix = traits.matrix(self.vocabulary)
        fit = Factorisation(votes, matrix, random)
        self.noise = fit.noise
        self.centre, self.effects = fit.centre, fit.effects
        self.themes = find_themes(matrix, random)
        self.usual_themes = np.zeros(self.themes.shape[1], np.float32)
        self.usual_themes += (matrix @ self.themes).sum(axis=0) / max(len(items), 1)

        # One more row, with nothing known, stands for every item that came later.
        means = np.vstack([fit.means.T, fit.centre])
        themes = np.vstack([self._themes_of(matrix), np.zeros_like(self.usual_themes)])
        self.appeal, self.factors = means[:, 0].copy(), _factors(means, themes)
        self.doubt = np.append(fit.variances[0], fit.spread[0])
        self.histograms = votes.histograms(len(means))
        self.signatures = np.pad(traits.signatures(), [(0, 1), (0, 0)])
        self.variety = np.cov(self.factors.T, bias=True)
        evidence, answers = make_episodes(votes, fit, self.known, random)
        self.first_layer, self.second_layer = habits.learn_habits(evidence, answers, random)

    def _themes_of(self, traits: sparse.csr_array) -> Floats:
        themes = traits @ self.themes - self.usual_themes
        lengths = np.sqrt((themes**2).sum(axis=1, keepdims=True) + 0.01)
        return np.asarray(themes * (THEME_STRENGTH / lengths))

    @property
    def known(self) -> Profiles:
        return Profiles(self.appeal, self.factors, self.doubt, self.histograms)

    def knows(self, ids: Integers) -> Mask:
        return rows_of(self.table, ids) < len(self.appeal) - 1

    def profiles(self, items: Items) -> Profiles:
        """What training found, or what a newer item's traits suggest, plus any later votes."""
        profiles = self.known.at(rows_of(self.table, items.ids))
        new = np.flatnonzero(~self.knows(items.ids))
        if len(new):
            traits = Traits(items.at(new)).matrix(self.vocabulary)
            means = self.centre + traits @ self.effects
            profiles.appeal[new] = means[:, 0]
            profiles.factors[new] = _factors(means, self._themes_of(traits))
        counted = profiles.histograms
        later = later_votes(items.weights, items.totals, counted.sum(axis=1), counted @ SCALE)
        profiles = profiles.hearing(*later, profiles.scatter(self.noise))
        return replace(profiles, histograms=counted + spread_out(*later))

    def _lessons(self, history: History) -> tuple[Floats, Floats, Floats]:
        """Each vote's factors, surprise and precision."""
        rows = rows_of(self.table, history.items)
        surprises = history.values.astype(np.float32) - (MIDDLE + self.appeal.take(rows))
        precisions = 1 / (self.noise + self.doubt.take(rows))
        return self.factors.take(rows, axis=0), surprises, precisions

    def taste(self, history: History, earlier: Taste | None = None) -> Taste:
        """`earlier` is this model's taste for the start of the history, to save that work."""
        earlier = earlier or Taste.blank(self.factors.shape[1])
        if earlier.votes == len(history):
            return earlier
        rest = History(history.items[earlier.votes :], history.values[earlier.votes :])
        return earlier.learn(*self._lessons(rest))

    def usual_votes(self, ids: Integers) -> Floats:
        """What an average visitor gives each item."""
        return np.asarray(np.clip(MIDDLE + self.appeal.take(rows_of(self.table, ids)), 1, 10))

    def certainty(self, taste: Taste) -> float:
        """The share of the first doubt about a visitor's votes that this taste has removed."""
        typical = self.variety + np.outer(self.factors[-1], self.factors[-1])
        return float(1 - np.sum(taste.covariance * typical) / np.trace(typical))

    def likeness(self, mean: Floats, others: Floats) -> Floats:
        """Over all items, the correlation of one taste's leanings with those of each other."""
        sizes = ((others @ self.variety) * others).sum(axis=1) * (mean @ self.variety @ mean)
        return np.asarray(others @ self.variety @ mean / np.sqrt(np.maximum(sizes, 1e-12)))

    def influences(self, history: History, items: Items, earlier: Taste | None = None) -> Floats:
        """How far each vote lifts each item above a typical one: a row per item.

        The taste is linear in the votes' surprises, so these are exact shares of the estimate.
        """
        factors, surprises, precisions = self._lessons(history)
        covariance = self.taste(history, earlier).covariance
        particular = self.profiles(items).factors - self.factors[-1]
        return np.asarray(particular @ covariance @ (factors.T * (surprises * precisions)))

    def predict(self, history: History, items: Items, earlier: Taste | None = None) -> Prediction:
        recent = np.s_[None, -habits.RECENT :]
        evidence = habits.gather_evidence(
            self.taste(history, earlier),
            self.known.at(rows_of(self.table, history.items[recent])),
            history.values[recent],
            self.profiles(items).at(np.arange(len(items))[None]),
            self.noise,
            learned=len(self.centre) - 1,
        )
        return Prediction.from_chances(
            habits.chances(evidence, self.first_layer, self.second_layer)
        )


def _by_visitor(votes: Votes, random: np.random.Generator) -> Votes:
    """Visitors numbered from 0 and in order, each one's votes shuffled."""
    lots = random.integers(2**16, size=len(votes), dtype=np.uint16)
    votes = votes.where(np.lexsort((lots, votes.visitors)))
    numbers = np.cumsum(np.diff(votes.visitors, prepend=votes.visitors[:1]) > 0, dtype=np.int32)
    return replace(votes, visitors=numbers)


def _factors(means: Floats, themes: Floats) -> Floats:
    """The last factor is constant, so a visitor can be kinder or harsher than anyone seen yet."""
    return np.hstack([means[:, 1:], themes, np.full_like(means[:, :1], OFFSET_STRENGTH)])
