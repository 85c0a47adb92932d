"""How far each family of traits explains the ways in which this site's visitors differ.

One visitor's surprises are Normal(0, Σ trust_c K_c), with a kernel K_c for each family, for the
themes, for the factors that votes have taught, and for noise. Each trust starts at 1, which is
what a site without votes uses, and moves to its most probable value by Fisher scoring:

    (I + prior) trust = q + prior · 1      I_cd = ½ Σ tr(K⁻¹ K_c K⁻¹ K_d)      q_c = ½ Σ αᵀ K_c α
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from recommend.taste.episodes import unseen
from recommend.taste.factorisation import MIDDLE, Factorisation
from recommend.taste.profiles import Profiles
from recommend.taste.records import Floats, Integers, Votes
from recommend.taste.traits import Family

MOST_VISITORS, FEWEST_VOTES, MOST_VOTES = 600, 4, 40
ROUNDS = 3
LEAST_TRUST = 0.05
# How far from 1 each trust is expected to turn out.
TRAIT_DOUBT, FACTOR_DOUBT, NOISE_DOUBT = 0.7, 0.3, 0.3


class Trust(NamedTuple):
    families: Floats
    themes: float


def learn_trust(
    votes: Votes,
    fit: Factorisation,
    items: Profiles,
    traits: sparse.csr_array,
    families: Integers,
    random: np.random.Generator,
) -> Trust:
    """`votes` is as for `make_episodes`. `families` says which each column of `traits` is in."""
    places, real, voices = _sample(votes, random)
    sample = votes.where(places)
    voted = unseen(sample, fit, items)
    factors = voted.factors * real[..., None]
    themes = factors[..., fit.rank : -1]
    learned = np.delete(factors, np.s_[fit.rank : -1], axis=2)
    noise = np.eye(real.shape[1], dtype=np.float32) * ((fit.noise + voted.doubt) * real)[:, None]
    present = np.unique(families[traits.indices])
    kernels = [_cosines(traits[:, families == family], sample.items, real) for family in present]
    kernels += [themes @ themes.swapaxes(1, 2), learned @ learned.swapaxes(1, 2), noise]
    doubts = np.array([TRAIT_DOUBT] * (len(present) + 1) + [FACTOR_DOUBT, NOISE_DOUBT])
    surprises = (sample.values - np.float32(MIDDLE) - voted.appeal) * real
    found = _most_probable(np.stack(kernels), surprises, real, voices, 1 / doubts**2)
    by_family = np.ones(len(Family), np.float32)
    by_family[present] = found[:-3]
    return Trust(by_family, float(found[-3]))


def _sample(votes: Votes, random: np.random.Generator) -> tuple[Integers, Floats, Floats]:
    """Positions of votes with a row per visitor, 0 where they only pad it, and each's weight."""
    counts = np.bincount(votes.visitors)
    starts, voices = np.cumsum(counts) - counts, np.bincount(votes.visitors, votes.weights)
    # Pairs of votes are the evidence, so the busiest visitors come first.
    order = np.argsort(random.random(len(counts)) - np.minimum(voices, MOST_VOTES))
    chosen = order[counts[order] >= FEWEST_VOTES][:MOST_VISITORS, None]
    steps = np.arange(min(counts.max(initial=1), MOST_VOTES))
    real = (steps < counts[chosen]).astype(np.float32)
    weights = (voices / np.maximum(counts, 1))[chosen[:, 0]].astype(np.float32)
    return starts[chosen] + steps % counts[chosen], real, weights


def _cosines(traits: sparse.csr_array, rows: Integers, real: Floats) -> Floats:
    """For each visitor, the product of each of their items' traits with each other's."""
    visitors, size = rows.shape
    entries = traits[rows.ravel()].tocoo()
    # With columns of its own for each visitor, one sparse product gives every block.
    own_columns = entries.row.astype(np.int64) // size * traits.shape[1] + entries.col
    used, columns = np.unique(own_columns, return_inverse=True)
    cells = entries.data * real.ravel()[entries.row], (entries.row, columns)
    apart = sparse.csr_array(cells, shape=(rows.size, len(used)))
    products = (apart @ apart.T).tocoo()
    blocks = np.zeros((rows.size, size), np.float32)
    blocks[products.row, products.col % size] = products.data
    return blocks.reshape(visitors, size, size)


def _most_probable(
    kernels: Floats, surprises: Floats, real: Floats, voices: Floats, prior: Floats
) -> Floats:
    trust = np.ones(len(kernels), np.float32)
    padding = np.eye(real.shape[1], dtype=np.float32) * (1 - real)[:, None]
    for _ in range(ROUNDS):
        inverses = np.linalg.inv(np.tensordot(trust, kernels, 1) + padding)
        pulls, shares = inverses @ surprises[..., None], inverses @ kernels
        fits = ((kernels @ pulls) * pulls).sum(axis=(2, 3)) @ voices / 2 + prior
        flipped = shares.swapaxes(2, 3) * voices[:, None, None]
        information = np.tensordot(shares, flipped, ([1, 2, 3], [1, 2, 3])) / 2 + np.diag(prior)
        # Coordinate steps solve the equations while keeping every trust positive.
        for place in list(range(len(trust))) * 40:
            step = (fits[place] - information[place] @ trust) / information[place, place]
            trust[place] = max(trust[place] + step, LEAST_TRUST)
    return trust
