"""Which items hold a visitor's muted words.

Words match by their stems, so "witch" also mutes "witches". A phrase needs all of its words.
"""

import threading
from collections import OrderedDict
from functools import lru_cache

import numpy as np
from django.db.models import Q, Value
from django.db.models.functions import StrIndex
from django.db.models.lookups import GreaterThan
from numpy.typing import NDArray

from content.changes import changed_since, items_revision
from content.models import Item
from recommend.matching.terms import spaced_stems, stem
from recommend.text import words
from runtime.local_caches import process_cache

MOST_LISTS = 1000
MOST_CHANGES = 2000

_found: OrderedDict[tuple[str, ...], tuple[int, NDArray[np.int64]]] = OrderedDict()
_lock = threading.Lock()
process_cache(_found.clear)


def is_muted(stems: str, muted: tuple[str, ...]) -> bool:
    """`stems` is `Item.stems`."""
    return any(
        all(any(form in stems for form in forms) for forms in phrase) for phrase in _phrases(muted)
    )


def is_muted_text(text: str, muted: tuple[str, ...]) -> bool:
    return bool(muted) and is_muted(spaced_stems(text), muted)


def muted_condition(muted: tuple[str, ...]) -> Q:
    condition = Q(pk__in=[])
    for phrase in _phrases(muted):
        condition |= Q(*[_holds(word) | _holds(plural) for word, plural in phrase])
    return condition


def muted_item_ids(muted: tuple[str, ...]) -> NDArray[np.int64]:
    """All items are searched once per list of words, and after that only those that change."""
    revision = items_revision.get()
    with _lock:
        known_at, ids = _found.get(muted, (None, np.empty(0, np.int64)))
    if known_at == revision:
        return ids
    items = Item.objects.filter(muted_condition(muted))
    changed = None if known_at is None else changed_since(known_at)[0]
    if changed is None or len(changed) > MOST_CHANGES:
        ids = ids[:0]
    else:
        ids, items = np.setdiff1d(ids, changed), items.filter(pk__in=changed)
    ids = np.union1d(ids, np.array(items.values_list("pk", flat=True), np.int64))
    with _lock:
        _found[muted] = (revision, ids)
        if len(_found) > MOST_LISTS:
            _found.popitem(last=False)
    return ids


def _holds(form: str) -> Q:
    # `contains` ignores case on SQLite, and only their case tells Greek stems from English ones.
    return Q(GreaterThan(StrIndex("stems", Value(form)), 0))


@lru_cache(maxsize=MOST_LISTS)
def _phrases(muted: tuple[str, ...]) -> list[list[tuple[str, str]]]:
    """Each word's stem, and its stem with a final s, which stemmers leave on short words."""
    return [
        [
            (f" {stem(word)} ", f" {stem(word + ('s' if word.isascii() else 'σ'))} ")
            for word in phrase
        ]
        for phrase in map(words, muted)
        if phrase
    ]
