"""Variational Bayesian matrix factorisation.

    vote  = MIDDLE + item · (1, taste) + noise
    taste ~ Normal(0, I)
    item  ~ Normal(centre + traits · effects, diag(spread))

An item's first number is its appeal to the average visitor. Each sweep finds the Gaussian
posterior of every taste, then of every item, then re-estimates the priors, so there is nothing
to tune for a data set. Whitening the tastes in between is what makes a few sweeps enough.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from recommend.taste import gaussians
from recommend.taste.records import Floats, Integers, Votes
from recommend.taste.spectrum import first_estimate

MIDDLE = 6.0
RANK = 16
SWEEPS = 12
VISITORS_AT_ONCE = 16_384

# What is believed before any vote, and how many votes, visitors or items that belief is worth.
USUAL_NOISE, NOISE_VOTES = 3.5, 30
USUAL_VISITORS = 10
USUAL_ITEMS = 3
USUAL_HARSHNESS = 1.2
USUAL_APPEAL_SPREAD = 0.8
USUAL_FACTOR_SPREAD = 0.2
# A trait's effect varies by this share of what an item does on its own.
EFFECT_SPREAD = 1.0

# A factor that moves votes by less than this variance is dropped.
FAINTEST = 0.002
# Even unanimous votes are rounded, and less noise than this would overwhelm 32-bit floats.
LEAST_NOISE = 0.25


@dataclass
class _Block:
    """Some visitors' votes as visitor-by-item matrices, with sums for each visitor."""

    voted: sparse.csr_array
    values: sparse.csr_array
    weights: sparse.csr_array
    weighted_values: sparse.csr_array
    counts: Floats
    squares: Floats
    trust: Floats


class Factorisation:
    """Fits on construction. Visitors and items in `votes` are rows, sorted by visitor.

    `means`, `prior_means` and `variances` have a column per item, and `tastes` one per visitor.
    """

    def __init__(self, votes: Votes, traits: sparse.csr_array, random: np.random.Generator) -> None:
        weights = votes.weights
        self.traits = traits
        item_count, trait_count = traits.shape
        self.noise = USUAL_NOISE
        self.centre = _usual_centre(RANK)
        self.spread = _usual_spread(RANK)
        self.effects = np.zeros((trait_count, RANK + 1), np.float32)
        self._blocks = _blocks(votes, item_count)
        self._votes = np.bincount(votes.items, weights, item_count).astype(np.float32)
        self.centre[0] = weights @ (votes.values - MIDDLE) / (weights.sum() + USUAL_VISITORS)
        self.means = self._first_guess(votes, random)
        self.covariances = np.zeros((RANK + 1, RANK + 1, item_count), np.float32)
        gaussians.add_to_diagonal(self.covariances, self.spread)
        self.covariances /= 1 + self._votes / 4
        for _ in range(SWEEPS):
            self._update_items(*self._update_tastes())

    @property
    def rank(self) -> int:
        return len(self.centre) - 1

    def _first_guess(self, votes: Votes, random: np.random.Generator) -> Floats:
        """From random factors, sparse votes would drop real ones before they had taken shape."""
        appeal, directions = first_estimate(votes, len(self._votes), RANK - 1, random)
        means = np.tile(self.centre[:, None], len(self._votes))
        means[0] = appeal - MIDDLE
        means[2:] = directions.T * np.sqrt(2 * self.spread[2:, None])
        return means

    def _update_tastes(self) -> tuple[Floats, Floats, Floats]:
        """Return each item's precision and pull from its votes, and the tastes' second moment."""
        size = len(self.centre)
        moments = gaussians.pack(gaussians.second_moments(self.means, self.covariances))
        means = np.ascontiguousarray(self.means.T)
        precisions, pulls = np.zeros_like(moments), np.zeros_like(means)
        population = np.eye(size) * USUAL_VISITORS
        evidence, misfit = float(NOISE_VOTES), NOISE_VOTES * USUAL_NOISE
        every_taste = []
        for block in self._blocks:
            gram, pull = gaussians.unpack(block.voted @ moments), (block.values @ means).T
            precision = gram[1:, 1:] / self.noise
            covariance = np.zeros_like(gram)
            covariance[1:, 1:] = gaussians.invert(
                gaussians.add_to_diagonal(precision, np.ones(size - 1))
            )
            tastes = gaussians.times(covariance, (pull - gram[0]) / self.noise)
            tastes[0] = 1
            every_taste.append(tastes)
            second = gaussians.second_moments(tastes, covariance)
            errors = block.squares - 2 * (pull * tastes).sum(axis=0)
            errors += np.einsum("ijn,ijn->n", gram, second)
            precisions += block.weights.T @ gaussians.pack(second / self.noise)
            pulls += block.weighted_values.T @ (tastes / self.noise).T
            population += second @ block.trust
            evidence += float(block.trust @ block.counts)
            misfit += float(block.trust @ errors)
        self.noise = max(misfit / evidence, LEAST_NOISE)
        self.tastes: Floats = np.hstack(every_taste)
        return gaussians.unpack(precisions), pulls.T, population / population[0, 0]

    def _update_items(self, precisions: Floats, pulls: Floats, population: Floats) -> None:
        to_items, to_tastes = self._new_axes(population)
        precisions, pulls = gaussians.transform(to_tastes, precisions), to_tastes @ pulls
        self.tastes = to_tastes @ self.tastes
        self.centre, self.effects = to_items @ self.centre, self.effects @ to_items.T
        self.spread = to_items**2 @ self.spread
        self.covariances = gaussians.invert(gaussians.add_to_diagonal(precisions, 1 / self.spread))
        self._update_priors(pulls)

    def _new_axes(self, population: Floats) -> tuple[Floats, Floats]:
        """A change of axes that makes tastes standard normal and item factors uncorrelated.

        It leaves every item · taste as it was, but for factors too faint to matter, which go.
        """
        root = np.linalg.cholesky(population)
        weights = self._votes / (self._votes + 5)
        moment = (self.means * weights) @ self.means.T
        usual = _usual_centre(len(root) - 1)
        moment = (moment + np.outer(usual, usual)) / (weights.sum() + 1)
        strengths, axes = np.linalg.eigh((root.T @ moment @ root)[1:, 1:])
        kept = max(1, int((strengths > FAINTEST).sum()))
        turn = np.zeros((kept + 1, len(root)))
        turn[0, 0], turn[1:, 1:] = 1, axes.T[::-1][:kept]
        turn[1] *= np.copysign(1, turn[1, 1])
        return (turn @ root.T).astype(np.float32), (turn @ np.linalg.inv(root)).astype(np.float32)

    def _update_priors(self, pulls: Floats) -> None:
        """One Newton step each for the centre and the effects, then MacKay's for the spread."""
        variances = np.einsum("iin->in", self.covariances)
        # How far each of an item's numbers is settled by its own votes, from 0 to 1.
        settled = np.maximum(1 - variances / self.spread[:, None], 0)

        towards_usual = _usual_centre(self.rank) - self.centre
        self.centre += (self._place(pulls).sum(axis=1) + towards_usual) / (settled.sum(axis=1) + 1)

        pull = self.traits.T @ self._place(pulls).T - self.effects / EFFECT_SPREAD
        self.effects += gaussians.ridge_step(self.traits, settled.T, 1 / EFFECT_SPREAD, pull)

        # The effects are estimates too, and their doubt adds to that of each item that has them.
        squared = self.traits.power(2)
        borrowed = (squared @ (1 / (squared.T @ settled.T + 1 / EFFECT_SPREAD))).T
        self.variances = variances * (1 + borrowed * variances / self.spread[:, None])
        scatter = (self._place(pulls) ** 2).sum(axis=1) + USUAL_ITEMS * _usual_spread(self.rank)
        self.spread = scatter / ((settled / (1 + settled * borrowed)).sum(axis=1) + USUAL_ITEMS)

    def _place(self, pulls: Floats) -> Floats:
        """Set the items' means under the current priors, and return how far they depart."""
        self.prior_means = self.centre[:, None] + (self.traits @ self.effects).T
        from_prior = self.prior_means / self.spread[:, None]
        self.means = gaussians.times(self.covariances, pulls + from_prior)
        return np.asarray(self.means - self.prior_means)


def without_votes(
    means: Floats, variances: Floats, tastes: Floats, values: Integers, precisions: Floats
) -> tuple[Floats, Floats]:
    """Take one vote out of each item's row of `means`, by a rank-one downdate.

    Also returns by what factor the doubt about each appeal grows.
    """
    reach = variances * tastes * precisions[..., None]
    kept = np.maximum(1 - np.einsum("...k,...k->...", reach, tastes), 0.2)
    misses = values.astype(np.float32) - MIDDLE - np.einsum("...k,...k->...", means, tastes)
    return means - reach * (misses / kept)[..., None], 1 + reach[..., 0] / kept


def _usual_centre(rank: int) -> Floats:
    """The first factor is shared by all items: it is how generous a visitor is."""
    return np.array([0, USUAL_HARSHNESS] + [0] * (rank - 1), np.float32)


def _usual_spread(rank: int) -> Floats:
    factors = USUAL_FACTOR_SPREAD / np.arange(1, rank)
    return np.array([USUAL_APPEAL_SPREAD, 0.05, *factors], np.float32)


def _blocks(votes: Votes, item_count: int) -> list[_Block]:
    starts = np.append(0, np.cumsum(np.bincount(votes.visitors)))
    blocks = []
    for first in range(0, max(len(starts) - 1, 1), VISITORS_AT_ONCE):
        bounds = starts[first : first + VISITORS_AT_ONCE + 1]
        own = votes.where(slice(bounds[0], bounds[-1]))
        layout = own.items.astype(np.int32), (bounds - bounds[0]).astype(np.int32)
        centred = own.values - np.float32(MIDDLE)
        voted, centred_values, trusted, weighted_values = (
            sparse.csr_array((data, *layout), shape=(len(bounds) - 1, item_count))
            for data in (np.ones_like(centred), centred, own.weights, own.weights * centred)
        )
        counts = np.diff(bounds).astype(np.float32)
        blocks.append(
            _Block(
                voted,
                centred_values,
                trusted,
                weighted_values,
                counts,
                squares=np.add.reduceat(centred**2, layout[1][:-1]),
                trust=np.add.reduceat(own.weights, layout[1][:-1]) / counts,
            )
        )
    return blocks
