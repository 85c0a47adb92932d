"""Which jokes count as copies when scoring, by a rule that no measured method uses."""

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import CountVectorizer


def copy_matrix(texts: list[str]) -> NDArray[np.bool_]:
    """Copies share at least four uncommon word pairs, and 30% of those of the shorter text."""
    pairs = CountVectorizer(ngram_range=(2, 2), binary=True, max_df=10).fit_transform(texts)
    shared = (pairs @ pairs.T).toarray()
    sizes = shared.diagonal()
    return (shared >= np.maximum(4, 0.3 * np.minimum.outer(sizes, sizes))) | np.eye(
        len(texts), dtype=bool
    )
