"""From the factorisation's estimate to the chance of each vote.

People have favourite numbers, and some use more of the scale than others. A small network reads
the estimate, the visitor's recent votes and the item's, and sets the weights of a few curves
over the ten votes:

    chances = softmax(Σ weight_c curve_c + offsets),   (weights, offsets) = network(clues)

The network starts at zero, which leaves USUAL_WEIGHTS, and takes steps in proportion to the
votes that it has. So a small community gets a plain bell curve, bent towards favourite numbers.
"""

from dataclasses import dataclass

import numpy as np

from recommend.taste.factorisation import MIDDLE, USUAL_HARSHNESS
from recommend.taste.profiles import Profiles
from recommend.taste.records import SCALE, Floats, Integers

RECENT = 60
HIDDEN = 48
LEADING_FACTORS = 4
USUAL_WEIGHTS = np.array([0.8, 0.0, 0.6, 0.0, 0.2, 0.0], np.float32)
BATCH, PASSES, STEP, DECAY = 512, 3, 0.006, 1.0
MEAN_MATTERS = 0.3

_CURVES = len(USUAL_WEIGHTS)
_ONE_HOT = np.eye(11, dtype=np.float32)[:, 1:]


@dataclass(frozen=True)
class Evidence:
    """One row per vote to be predicted."""

    clues: Floats
    curves: Floats


def gather_evidence(
    mean: Floats,
    covariance: Floats,
    voted: Profiles,
    values: Integers,
    asked: Profiles,
    noise: float,
    learned: int,
    details: Floats | float = 0.0,
) -> Evidence:
    """Arrays run over visitors, then over their items. A value of 0 is padding.

    `mean` and `covariance` describe the taste for each factor. The first `learned` factors come
    from votes, the last is constant, and the rest come from the items' traits. `details` is what
    the other traits add to each estimate.
    """
    cast = (values > 0).astype(np.float32)
    count = cast.sum(axis=1, keepdims=True)

    def average(numbers: Floats) -> Floats:
        return np.asarray((cast * numbers).sum(axis=1, keepdims=True) / (count + 1))

    centred = values.astype(np.float32) - MIDDLE
    fitted = voted.appeal + (voted.factors @ mean[..., None])[..., 0]
    leaning = average(centred)
    own = _ONE_HOT[values].sum(axis=1)[:, None]
    own_shares = (own + 0.4) / (count[..., None] + 4)
    item_count = asked.histograms.sum(axis=2)
    item_shares = (asked.histograms + 1) / (item_count[..., None] + 10)
    parts = asked.factors * mean[..., None, :]
    estimate = asked.appeal + parts.sum(axis=2) + details
    unsure = np.einsum("...k,...k->...", asked.factors @ covariance, asked.factors)
    scalars = [
        estimate / 2,
        asked.appeal,
        (parts[..., 0] + parts[..., -1]) / 2,
        parts[..., 1:learned].sum(axis=2) * 2,
        parts[..., learned:-1].sum(axis=2) * 4,
        np.sqrt(unsure) - 1,
        np.sqrt(asked.doubt) * 2 - 1,
        _fame(item_count),
        3 / np.sqrt(1 + count) - 1,
        leaning / 2,
        np.sqrt(average((centred - leaning) ** 2) / noise) * 2 - 2,
        np.sqrt(average((centred - fitted) ** 2) / noise) * 2 - 2,
        average((centred - fitted) * (voted.appeal - average(voted.appeal))) * 2,
        average(voted.appeal),
        average(_fame(voted.histograms.sum(axis=2))),
        np.ones_like(estimate),
        *_misses_nearby(voted.factors[..., 1:-1], cast, centred - fitted, asked.factors[..., 1:-1]),
        np.linalg.norm(asked.factors[..., 1:-1], axis=-1) * 2 - 1,
        np.linalg.norm(mean[..., 1:learned], axis=-1, keepdims=True),
    ]
    for factor in range(min(learned, LEADING_FACTORS)):
        usual = 0 if factor else USUAL_HARSHNESS
        scalars += [3 * (asked.factors[..., factor] - usual), mean[..., factor, None]]
    # The visitor's votes on items that were estimated about as high as this one.
    alike = np.exp(-0.5 * (estimate[..., None] - fitted[:, None]) ** 2) @ _ONE_HOT[values]
    gap = SCALE - np.clip(MIDDLE + estimate, 0, 11)[..., None]
    curves = [
        -0.5 * gap**2 / (noise + unsure + asked.doubt)[..., None],
        -0.5 * np.abs(gap),
        np.log(10 * own_shares),
        (own > 0).astype(np.float32),
        np.log(10 * item_shares),
        np.log(alike + 0.5),
    ]
    clues = [np.stack(np.broadcast_arrays(*scalars), axis=2)]
    clues += np.broadcast_arrays(5 * own_shares - 0.5, 5 * item_shares - 0.5)
    rows = estimate.size
    return Evidence(
        np.concatenate(clues, axis=2, dtype=np.float32).reshape(rows, len(scalars) + 20),
        np.stack(np.broadcast_arrays(*curves), axis=2, dtype=np.float32).reshape(rows, _CURVES, 10),
    )


def _misses_nearby(voted: Floats, cast: Floats, misses: Floats, asked: Floats) -> list[Floats]:
    """What the estimate missed on the voted items whose factors are near, and very near."""
    distances = (asked**2).sum(axis=2)[..., None] + (voted**2).sum(axis=2)[:, None]
    near = np.exp(-2 * (distances - 2 * asked @ voted.swapaxes(1, 2))) * cast[:, None]
    return [
        (weights @ misses[..., None])[..., 0] / (weights.sum(axis=2) + 1)
        for weights in (near, np.square(near * near))
    ]


def _fame(counts: Floats) -> Floats:
    return np.asarray(np.log1p(np.minimum(counts, 1000)) / 2 - 2)


def chances(evidence: Evidence, first: Floats, second: Floats) -> Floats:
    return _forward(evidence.clues, evidence.curves, first, second)[1]


def _forward(clues: Floats, curves: Floats, first: Floats, second: Floats) -> tuple[Floats, Floats]:
    hidden = np.maximum(clues @ first, 0)
    output = hidden @ second
    logits = np.einsum("nc,nck->kn", output[:, :_CURVES] + USUAL_WEIGHTS, curves, order="C")
    logits += output[:, _CURVES:].T
    odds = np.exp(logits - logits.max(axis=0))
    return hidden, (odds / odds.sum(axis=0)).T


def learn_habits(
    evidence: Evidence, values: Integers, random: np.random.Generator
) -> tuple[Floats, Floats]:
    """Minimise -ln chance(vote) + MEAN_MATTERS (expected - vote)² / 2 with AdamW.

    Rows with a value of 0 are padding.
    """
    width = evidence.clues.shape[1]
    first = random.standard_normal((width, HIDDEN), np.float32) / width**0.5
    second = np.zeros((HIDDEN, _CURVES + 10), np.float32)
    layers = [(layer, np.zeros_like(layer), np.zeros_like(layer)) for layer in (first, second)]
    order = np.concatenate([random.permutation(np.flatnonzero(values)) for _ in range(PASSES)])
    steps = len(order) // BATCH
    for step in range(steps):
        batch = order[step * BATCH : (step + 1) * BATCH]
        clues, curves = evidence.clues.take(batch, axis=0), evidence.curves.take(batch, axis=0)
        hidden, shares = _forward(clues, curves, first, second)
        expected = (shares @ SCALE)[:, None]
        miss = MEAN_MATTERS * (expected - values[batch, None])
        by_logit = shares * (1 + miss * (SCALE - expected)) - _ONE_HOT.take(values[batch], axis=0)
        by_output = np.hstack([np.einsum("nk,nck->nc", by_logit, curves), by_logit])
        gradients = clues.T @ (by_output @ second.T * (hidden > 0)), hidden.T @ by_output
        size = STEP * min((step + 1) / 50, 1) * (1 - step / steps)
        for (layer, drift, scatter), gradient in zip(layers, gradients, strict=True):
            drift += 0.1 * (gradient - drift)
            scatter += max(0.01, 1 / (step + 1)) * (gradient**2 - scatter)
            layer -= size * (drift / (np.sqrt(scatter) + 1e-6) + DECAY * layer)
    return first, second
