"""Many small Gaussians at once. Matrices are stacked along their last axis, so that each step of
the arithmetic is one long vector operation."""

from functools import cache

import numpy as np
from scipy import sparse

from recommend.taste.records import Floats, Integers

_CACHE_SIZED = 512


def invert(matrices: Floats) -> Floats:
    """Invert positive definite matrices by Gauss-Jordan steps, which need no pivoting here."""
    inverses = np.empty_like(matrices)
    for start in range(0, matrices.shape[-1], _CACHE_SIZED):
        block = matrices[..., start : start + _CACHE_SIZED].copy()
        update = np.empty_like(block)
        for step in range(len(block)):
            pivot = 1 / block[step, step]
            row = block[step] * pivot
            block -= np.multiply(block[step, :, None], row, out=update)
            block[step] = block[:, step] = row
            block[step, step] = -pivot
        np.negative(block, out=inverses[..., start : start + _CACHE_SIZED])
    return inverses


def times(matrices: Floats, vectors: Floats) -> Floats:
    return np.asarray(np.einsum("ijn,jn->in", matrices, vectors))


def second_moments(means: Floats, covariances: Floats) -> Floats:
    """E[x xᵀ]."""
    return np.asarray(covariances + means[:, None] * means)


def transform(matrix: Floats, symmetric: Floats) -> Floats:
    """M S Mᵀ for each S."""
    return np.asarray(matrix @ np.tensordot(matrix, symmetric, 1))


def add_to_diagonal(matrices: Floats, diagonal: Floats) -> Floats:
    steps = np.arange(len(matrices))
    matrices[steps, steps] += diagonal[:, None]
    return matrices


def pack(symmetric: Floats) -> Floats:
    """One row per matrix, holding its upper triangle: half the work for a sparse product."""
    return np.ascontiguousarray(symmetric[np.triu_indices(len(symmetric))].T)


def unpack(rows: Floats) -> Floats:
    return np.ascontiguousarray(rows.T)[_places(rows.shape[1])]


@cache
def _places(packed_size: int) -> Integers:
    size = int((2 * packed_size) ** 0.5)
    places = np.zeros((size, size), np.intp)
    rows, columns = np.triu_indices(size)
    places[rows, columns] = places[columns, rows] = np.arange(packed_size)
    return places


def ridge_step(design: sparse.csr_array, weights: Floats, penalty: float, pull: Floats) -> Floats:
    """Solve (Dᵀ diag(weights) D + penalty) step = pull for each column, by conjugate gradients."""
    transposed = design.T
    scaling = 1 / (design.power(2).T @ weights + penalty)
    step, residual = np.zeros_like(pull), pull.copy()
    direction = scaling * residual
    size = (residual * direction).sum(axis=0)
    for _ in range(6):
        image = transposed @ (weights * (design @ direction)) + penalty * direction
        length = size / ((direction * image).sum(axis=0) + 1e-20)
        step += length * direction
        residual -= length * image
        previous, size = size, (scaling * residual**2).sum(axis=0)
        direction = scaling * residual + size / (previous + 1e-20) * direction
    return step
