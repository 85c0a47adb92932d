"""A rough first estimate of the items, for the factorisation to start from."""

import numpy as np
from scipy import sparse

from recommend.taste.records import Floats, Votes

ROUNDS = 15
DAMPING = 5


def first_estimate(
    votes: Votes, item_count: int, size: int, random: np.random.Generator
) -> tuple[Floats, Floats]:
    """Each item's average, and its place along the main directions in which votes covary.

    The directions are the leading eigenvectors of RᵀR less its diagonal, by subspace iteration.
    R holds what the averages leave unexplained, scaled so that busy items and visitors do not
    dominate. Each direction has a mean square of about 1 over well-known items.
    """
    weights = votes.weights
    overall = (weights @ votes.values + 5.5) / (weights.sum() + 1)
    per_item = np.bincount(votes.items, weights, item_count) + DAMPING
    per_visitor = np.bincount(votes.visitors, weights)
    left = votes.values - overall
    appeal = np.bincount(votes.items, weights * left, item_count) / per_item
    left = left - appeal[votes.items]
    left -= (np.bincount(votes.visitors, weights * left) / (per_visitor + 1))[votes.visitors]
    left *= weights / np.sqrt(per_item[votes.items] * (per_visitor[votes.visitors] + DAMPING))
    shape = len(per_visitor), item_count
    matrix = sparse.csr_array((left.astype(np.float32), (votes.visitors, votes.items)), shape)
    own = np.bincount(votes.items, left**2, item_count).astype(np.float32)[:, None]
    # The diagonal gives way to a constant, which keeps negative eigenvalues from leading.
    shift = own.sum() / max(item_count, 1) - own
    directions = random.standard_normal((item_count, size), np.float32)
    for _ in range(ROUNDS):
        directions = np.linalg.qr(matrix.T @ (matrix @ directions) + shift * directions)[0]
    directions *= np.sqrt(weights.sum() / per_item)[:, None]
    return overall + appeal, np.pad(directions, [(0, 0), (0, size - directions.shape[1])])
