"""Practice questions for the habits network, made from the training votes.

Each episode shows some of one visitor's votes and asks for others. The factorisation has seen
them all, so each vote's own pull is first taken out of its item; without that the network would
learn to trust rarely voted items far too much.
"""

import numpy as np

from recommend.taste.factorisation import MIDDLE, Factorisation, without_votes
from recommend.taste.habits import RECENT, Evidence, gather_evidence
from recommend.taste.profiles import Belief, Profiles
from recommend.taste.records import SCALE, Integers, Mask, Votes

MOST_EPISODES = 16_000
QUESTIONS = 16
LOUDEST_VISITOR = 300
AS_IF_NEW = 0.03


def make_episodes(
    votes: Votes, fit: Factorisation, items: Profiles, random: np.random.Generator
) -> tuple[Evidence, Integers]:
    """Evidence and the true votes. `votes` holds rows, sorted by visitor and shuffled within."""
    counts = np.bincount(votes.visitors)
    starts = np.cumsum(counts) - counts
    voices = np.minimum(np.bincount(votes.visitors, votes.weights), LOUDEST_VISITOR) * (counts > 1)
    episodes = min(MOST_EPISODES, int(voices.sum() / QUESTIONS * 2))
    cast = np.searchsorted(np.cumsum(voices), random.random(episodes) * voices.sum())
    shown = ((RECENT + 2) ** random.random(episodes)).astype(int) - 1
    shown = np.minimum(shown, counts[cast] - 1)
    parts = []
    # Short histories go together, so that little of the work is padding.
    for group in np.array_split(np.argsort(shown, kind="stable"), 12):
        visitors, sizes = cast[group, None], shown[group, None]
        longest = sizes.max(initial=0)
        places = np.hstack([np.tile(np.arange(longest), (len(group), 1)), sizes + range(QUESTIONS)])
        real = places < np.where(np.arange(places.shape[1]) < longest, sizes, counts[visitors])
        turn = random.integers(counts[visitors])
        chosen = starts[visitors] + (places + turn) % counts[visitors]
        values = votes.values[chosen] * real
        voted = unseen(votes.where(chosen[:, :longest]), fit, items)
        questions = votes.where(chosen[:, longest:])
        asked = unseen(questions, fit, items)
        _forget(asked, questions.items, random.random(asked.doubt.shape) < AS_IF_NEW, fit)
        answers, values = values[:, longest:], values[:, :longest]
        surprises = values.astype(np.float32) - MIDDLE - voted.appeal
        precisions = (values > 0) / (fit.noise + voted.doubt)
        belief = Belief.blank(items.factors.shape[1]).learn(voted.factors, surprises, precisions)
        taste = belief.mean, belief.covariance
        parts.append((gather_evidence(*taste, voted, values, asked, fit.noise, fit.rank), answers))
    evidence = Evidence(
        np.concatenate([part.clues for part, _ in parts]),
        np.concatenate([part.curves for part, _ in parts]),
    )
    return evidence, np.concatenate([answers.ravel() for _, answers in parts])


def unseen(votes: Votes, fit: Factorisation, items: Profiles) -> Profiles:
    """Each vote's item, as it would be without that vote."""
    profiles = items.at(votes.items)
    tastes = fit.tastes.T[votes.visitors[:, :1]]
    means, variances = fit.means.T[votes.items], fit.variances.T[votes.items]
    means, growth = without_votes(means, variances, tastes, votes.values, votes.weights / fit.noise)
    profiles.factors[..., : fit.rank] = means[..., 1:]
    own = (votes.values[..., None] == SCALE) * votes.weights[..., None]
    return Profiles(
        means[..., 0],
        profiles.factors,
        profiles.doubt * growth,
        np.maximum(profiles.histograms - own, 0),
    )


def _forget(profiles: Profiles, rows: Integers, chosen: Mask, fit: Factorisation) -> None:
    """Turn the chosen items back into fresh uploads, which a site may have none of today."""
    priors = fit.prior_means.T[rows[chosen]]
    profiles.appeal[chosen] = priors[:, 0]
    profiles.factors[chosen, : fit.rank] = priors[:, 1:]
    profiles.doubt[chosen] = fit.spread[0]
    profiles.histograms[chosen] = 0
