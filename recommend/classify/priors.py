"""How much a term is likely to say about a topic, before any document has been seen."""

from functools import cache

import numpy as np

from recommend.classify.bags import Floats, Keys, Reader
from recommend.matching.language import listed_words

# Word pairs and unlisted words seldom come twice in a small collection.
UNLISTED_SCALE = 0.3
_FULL_BELOW, _NONE_ABOVE = 1e-5, 1e-1


def prior_scales(reader: Reader, keys: Keys) -> Floats:
    """1 for a word that is rare in the language, falling with the logarithm of its frequency."""
    listed, scales = _table(reader)
    places = listed.searchsorted(keys).clip(max=len(listed) - 1)
    return np.where(listed[places] == keys, scales[places], np.float32(UNLISTED_SCALE))


@cache
def _table(reader: Reader) -> tuple[Keys, Floats]:
    words, frequencies = zip(*listed_words(), strict=True)
    keys, places = np.unique(reader.read(words).keys, return_inverse=True)
    scales = np.log(np.bincount(places, frequencies) / _NONE_ABOVE) / np.log(
        _FULL_BELOW / _NONE_ABOVE
    )
    return keys, scales.clip(0.05, 1).astype(np.float32)
