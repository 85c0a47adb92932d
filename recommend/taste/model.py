"""The default predictor: a Bayesian factorisation, the items' traits, and voting habits."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from scipy import sparse

from recommend.taste import habits
from recommend.taste.episodes import make_episodes
from recommend.taste.factorisation import MIDDLE, Factorisation
from recommend.taste.predictor import Predictor, by_row, row_table, rows_of
from recommend.taste.profiles import Belief, Profiles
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
from recommend.taste.sparse_rows import SparseRows
from recommend.taste.taste import Taste, older_votes
from recommend.taste.traits import Family, Traits, family_of, find_meaning_axes, find_themes
from recommend.taste.trust import learn_trust

# Until votes say otherwise: the variance of a visitor's liking for one trait of each family.
USUAL_VARIANCES = {
    Family.TOPIC: 2.0,
    Family.KIND: 0.4,
    Family.SUBJECT: 0.4,
    Family.UPLOADER: 0.4,
    Family.SOURCE: 0.4,
    Family.WORD: 5.0,
    Family.MEANING: 2.0,
    Family.LENGTH: 0.1,
}
THEME_STRENGTH = 0.4
OFFSET_STRENGTH = 0.5
MOST_LABELS = 40
# Taking up to this many votes one by one is quicker than starting again.
CATCHING_UP = 6


class TasteModel(Predictor):
    """Knows items only. A visitor's taste is one small linear solve over their own votes.

    An item's factors are, in order: those that votes have taught, the main themes of its words,
    its labels (the commonest topics, kinds and subjects), and a constant, so that a visitor can be
    kinder or harsher than anyone seen yet. All its other traits are its details.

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
        self.meaning_axes = find_meaning_axes(items.vectors)
        traits = Traits(items, self.meaning_axes)
        self.vocabulary = traits.shared()
        self.rarities = traits.rarities(self.vocabulary)
        priors = [traits.for_priors(self.vocabulary), _popularity(votes, len(items))]
        fit = Factorisation(votes, sparse.hstack(priors, format="csr"), random)
        self.noise = fit.noise
        self.centre, self.effects = fit.centre, fit.effects[:-1]

        # One more row, with nothing known, stands for every item that came later.
        means = np.vstack([fit.means.T, fit.centre])
        self.appeal = means[:, 0].copy()
        self.variances = np.vstack([fit.variances.T, np.zeros_like(fit.spread)])
        self.doubt = np.append(fit.variances[0], fit.spread[0])
        self.histograms = votes.histograms(len(means))
        self.signatures = np.pad(traits.signatures(), [(0, 1), (0, 0)])
        likeness = traits.for_likeness(self.vocabulary, self.rarities)
        likeness.resize(len(means), len(self.vocabulary))
        self._weigh_traits(likeness, means, votes, fit, random)
        self.variety = np.cov(self.factors.T, bias=True)
        evidence, answers = make_episodes(votes, fit, self.known, random)
        self.first_layer, self.second_layer = habits.learn_habits(evidence, answers, random)

    def _weigh_traits(
        self,
        likeness: sparse.csr_array,
        means: Floats,
        votes: Votes,
        fit: Factorisation,
        random: np.random.Generator,
    ) -> None:
        """Make the factors and the details, each as strong as the votes show it should be."""
        families = family_of(self.vocabulary)
        usual = np.sqrt([USUAL_VARIANCES[family] for family in Family], dtype=np.float32)[families]
        worded = np.isin(families, (Family.WORD, Family.MEANING))
        self.themes = find_themes(likeness, usual * worded, random)
        self.usual_themes = (likeness @ self.themes).sum(axis=0) / max(len(means) - 1, 1)
        self.theme_strength, self.strengths = THEME_STRENGTH, usual
        self.labels: Integers = np.zeros(0, np.intp)
        self.factors = self._factors(means, likeness)

        trust = learn_trust(votes, fit, self.known, _scaled(likeness, usual), families, random)
        self.trust = trust.families
        self.theme_strength *= trust.themes**0.5
        self.strengths = usual * np.sqrt(trust.families)[families]
        having = np.bincount(likeness.indices, minlength=len(usual)) * (families <= Family.SUBJECT)
        self.labels = np.argsort(-having, kind="stable")[: min(MOST_LABELS, (having > 0).sum())]
        self.factors = self._factors(means, likeness)
        self.factors[-1, fit.rank : -1] = 0

        is_detail = ~np.isin(np.arange(len(usual)), self.labels)
        details = _scaled(likeness, self.strengths * is_detail)
        self.detail_values, self.detail_columns = details.data, details.indices
        self.detail_starts = details.indptr
        self.usual_details = details.sum(axis=0) / max(len(means) - 1, 1)
        self._details, self._blank = details, Belief.blank(self.factors.shape[1])

    def _factors(self, means: Floats, likeness: sparse.csr_array) -> Floats:
        themes = likeness @ self.themes - self.usual_themes
        themes *= self.theme_strength / np.sqrt((themes**2).sum(axis=1, keepdims=True) + 0.01)
        labels = likeness[:, self.labels].toarray() * self.strengths[self.labels]
        constant = np.full_like(means[:, :1], OFFSET_STRENGTH)
        return np.hstack([means[:, 1:], themes, labels, constant])

    @property
    def known(self) -> Profiles:
        return Profiles(self.appeal, self.factors, self.doubt, self.histograms)

    @property
    def label_factors(self) -> slice:
        return slice(-1 - len(self.labels), -1)

    @cached_property
    def _details(self) -> sparse.csr_array:
        arrays = self.detail_values, self.detail_columns, self.detail_starts
        return sparse.csr_array(arrays, shape=(len(self.appeal), len(self.vocabulary)))

    def details(self, ids: Integers) -> SparseRows:
        """An item that is newer than the training has none yet."""
        return SparseRows.of(self._details, rows_of(self.table, ids))

    def detail_scores(self, ids: Integers, weights: Floats) -> Floats:
        """What these items' details add to the estimates of a taste with these weights."""
        if 8 * len(ids) < len(self.appeal):
            return self.details(ids).times(weights)
        every_score = self._details @ weights.astype(np.float32)
        return np.asarray(every_score.take(rows_of(self.table, ids)))

    def knows(self, ids: Integers) -> Mask:
        return rows_of(self.table, ids) < len(self.appeal) - 1

    def profiles(self, items: Items) -> Profiles:
        """What training found, or what a newer item's traits suggest, plus any later votes."""
        profiles = self.known.at(rows_of(self.table, items.ids))
        new = np.flatnonzero(~self.knows(items.ids))
        if len(new):
            traits = Traits(items.at(new), self.meaning_axes)
            means = self.centre + traits.for_priors(self.vocabulary) @ self.effects
            likeness = traits.for_likeness(self.vocabulary, self.rarities)
            profiles.appeal[new] = means[:, 0]
            profiles.factors[new] = self._factors(means, likeness)
        counted = profiles.histograms
        later = later_votes(items.weights, items.totals, counted.sum(axis=1), counted @ SCALE)
        profiles = profiles.hearing(*later, profiles.scatter(self.noise))
        return replace(profiles, histograms=counted + spread_out(*later))

    def _lessons(self, history: History, part: slice) -> tuple[Floats, Floats, Floats]:
        """The factors, surprise and noise of each of some votes."""
        rows = rows_of(self.table, history.items[part])
        surprises = history.values[part].astype(np.float32) - (MIDDLE + self.appeal.take(rows))
        return self.factors.take(rows, axis=0), surprises, self.noise + self.doubt.take(rows)

    @cached_property
    def _blank(self) -> Belief:
        return Belief.blank(self.factors.shape[1])

    def belief(self, history: History, earlier: Belief | None = None) -> Belief:
        """What these votes teach about the factors alone. `earlier` covers the first of them."""
        belief = earlier or self._blank
        if belief.votes == len(history):
            return belief
        factors, surprises, noise = self._lessons(history, slice(belief.votes, None))
        return belief.learn(factors, surprises, 1 / noise)

    def taste(self, history: History, earlier: Taste | None = None) -> Taste:
        """`earlier` is this model's taste for the start of the history, to save that work."""
        older, split = earlier.older if earlier else self._blank, older_votes(len(history))
        if earlier and older.votes == split and len(history) - earlier.votes <= CATCHING_UP:
            for place in range(earlier.votes, len(history)):
                earlier = self._with_vote(earlier, history.items[place], history.values[place])
            return earlier
        older = self.belief(History(history.items[:split], history.values[:split]), older)
        factors, surprises, noise = self._lessons(history, slice(split, None))
        return Taste.of(older, factors, self.details(history.items[split:]), surprises, noise)

    def _with_vote(self, taste: Taste, item: int, value: int) -> Taste:
        row = self.table[min(item, len(self.table) - 1)]
        own = slice(*self.detail_starts[row : row + 2].tolist())
        return taste.plus(
            self.factors[row],
            self.detail_columns[own],
            self.detail_values[own],
            float(value) - MIDDLE - float(self.appeal[row]),
            self.noise + float(self.doubt[row]),
        )

    def usual_votes(self, ids: Integers) -> Floats:
        """What an average visitor gives each item."""
        return np.asarray(np.clip(MIDDLE + self.appeal.take(rows_of(self.table, ids)), 1, 10))

    def likeness(self, mean: Floats, others: Floats) -> Floats:
        """Over all items, the correlation of one taste's leanings with those of each other."""
        sizes = ((others @ self.variety) * others).sum(axis=1) * (mean @ self.variety @ mean)
        return np.asarray(others @ self.variety @ mean / np.sqrt(np.maximum(sizes, 1e-12)))

    def influences(self, history: History, items: Items, earlier: Taste | None = None) -> Floats:
        """How far each vote lifts each item above a typical one: a row per item.

        The taste is linear in the votes' surprises, so these are exact shares of the estimate.
        """
        taste = self.taste(history, earlier)
        factors, surprises, noise = self._lessons(history, slice(None))
        split, spread = taste.older.votes, taste.older.covariance
        particular = self.profiles(items).factors - self.factors[-1]
        shared = taste.details.products(self.details(items.ids))
        recent = taste.solve(taste.factors @ spread @ particular.T + shared).T
        older = (particular - recent @ taste.factors) @ spread @ (factors.T / noise)[:, :split]
        return np.asarray(np.hstack([older, recent]) * surprises)

    def predict(self, history: History, items: Items, earlier: Taste | None = None) -> Prediction:
        recent, taste = np.s_[None, -habits.RECENT :], self.taste(history, earlier)
        weights = taste.weights
        # An item whose details are not known yet is taken to have the usual ones.
        unknown = ~self.knows(items.ids) * (self.usual_details @ weights)
        evidence = habits.gather_evidence(
            taste.mean,
            taste.covariance,
            self.known.at(rows_of(self.table, history.items[recent])),
            history.values[recent],
            self.profiles(items).at(np.arange(len(items))[None]),
            self.noise,
            learned=len(self.centre) - 1,
            details=self.detail_scores(items.ids, weights) + unknown,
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


def _popularity(votes: Votes, item_count: int) -> sparse.csr_array:
    """One more trait: how often an item is voted on, beside the others that have any votes.

    One without votes counts as typical, so that being new is not held against it.
    """
    logs = np.log1p(np.bincount(votes.items, votes.weights, item_count)) / 2
    voted = logs > 0
    column = voted * (logs - logs.sum() / max(voted.sum(), 1))
    return sparse.csr_array(column[:, None].astype(np.float32))


def _scaled(matrix: sparse.csr_array, by_column: Floats) -> sparse.csr_array:
    scaled = matrix.copy()
    scaled.data *= by_column[matrix.indices]
    scaled.eliminate_zeros()
    return scaled
