"""This process's copy of the items' vectors. It is empty unless the encoder is on and working."""

from dataclasses import dataclass, field

import numpy as np

from content.search.models import VECTORS, EncoderSettings, EncoderState, ItemVector
from recommend.matching.meanings import Meanings, Vectors
from runtime import revisions
from runtime.local_caches import LocalCache


@dataclass(frozen=True)
class ItemMeanings:
    meanings: Meanings = field(default_factory=Meanings)
    checksum: str = ""  # Of the model.
    revision: int = 0


def as_vectors(stored: list[bytes | memoryview]) -> Vectors:
    return np.array([np.frombuffer(vector, np.int8) for vector in stored], np.int8)


def _follow(previous: ItemMeanings | None) -> ItemMeanings:
    revision, state = revisions.current()[VECTORS], EncoderState.stored()
    if state.problem or not state.ready or not EncoderSettings.objects.filter(enabled=True):
        return ItemMeanings()
    # A revision that has gone back means that the database was restored.
    if not previous or previous.checksum != state.checksum or previous.revision > revision:
        previous = ItemMeanings()
    newer = ItemVector.objects.filter(revision__gt=previous.revision, revision__lte=revision)
    rows = dict(newer.values_list("pk", "vector"))
    meanings = previous.meanings.without([pk for pk, vector in rows.items() if not vector])
    rows = {pk: vector for pk, vector in rows.items() if vector}
    meanings = meanings.updated(list(rows), as_vectors(list(rows.values())))
    return ItemMeanings(meanings, state.checksum, revision)


item_meanings: LocalCache[ItemMeanings] = LocalCache(_follow, follows=VECTORS)
