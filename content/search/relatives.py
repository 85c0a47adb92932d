"""An item's related items, by the default method or any classic matcher."""

from collections.abc import Callable
from functools import partial
from hashlib import sha256
from typing import NamedTuple

import numpy as np
from django.core.cache import cache
from django.utils.translation import gettext as _

from content.display import items_for
from content.models import Item
from content.search.documents import visible_rows
from content.search.live import live_index
from content.search.models import StopDictionary
from content.visibility import is_veiled
from members.preferences import Preferences
from recommend.matching.arrays import Mask
from recommend.matching.highlight import as_written
from recommend.matching.index import Index
from recommend.matching.matchers import MATCHERS, aggregate, match
from recommend.matching.related import Match, rarest_words, related
from runtime.limits import HOUR, MINUTE, RateLimit
from runtime.refusals import Refusal

DEFAULT, AGGREGATE = "default", "aggregate"
METHODS = (DEFAULT, AGGREGATE, *MATCHERS)
RELATIVES = 10

classic_limit = RateLimit("classic matchers", 60, MINUTE)
levenshtein_limit = RateLimit("content Levenshtein", 10, MINUTE)


class Relative(NamedTuple):
    item: Item
    score: float
    words: list[str]


def relatives_of(item: Item, method: str, preferences: Preferences, client: int) -> list[Relative]:
    """`client` is whom the slower matchers' rate limits count against."""
    if method not in METHODS:
        raise Refusal(_("The method must be one of: %s.") % ", ".join(METHODS))
    # What a veiled item is related to would give it away.
    if is_veiled(item, preferences) or (located := _locate(item)) is None:
        return []
    index, row, revision = located
    among = visible_rows(index, preferences)
    dictionary = StopDictionary.current()
    asked = np.packbits(among).tobytes() + dictionary.text.encode()
    key = f"related:{item.pk}:{method}:{revision}:{sha256(asked).hexdigest()[:20]}"
    if (cached := cache.get(key)) is None:
        if method != DEFAULT:
            (levenshtein_limit if method == "CCLevenshtein" else classic_limit).hit(client)
        cached = _matches(index, row, method, among, dictionary.words)
        cache.set(key, cached, HOUR)
    matches = {found[0]: Match(*found) for found in cached}
    return [
        Relative(other, matches[other.pk].score, as_written(other.text, matches[other.pk].words))
        for other in items_for(list(matches), preferences)
    ]


def rarest_words_of(item: Item) -> list[str]:
    if (located := _locate(item)) is None:
        return []
    index, row = located[:2]
    return as_written(item.text, rarest_words(index, row, StopDictionary.current().words))


def _locate(item: Item) -> tuple[Index, int, int] | None:
    # An item that another process has just added is not in memory yet.
    for fetch in (live_index.get, live_index.refresh):
        indexed = fetch()
        if (row := indexed.index.row_of(item.pk)) is not None:
            return indexed.index, row, indexed.revision
    return None


def _matches(
    index: Index, row: int, method: str, among: Mask, stop_words: frozenset[str]
) -> list[Match]:
    matcher: Callable[..., list[Match]]
    if method == DEFAULT:
        matcher = related
    elif method == AGGREGATE:
        matcher = partial(aggregate, average_votes=_average_votes)
    else:
        matcher = partial(match, method)
    return matcher(index, row, among=among, stop_words=stop_words, limit=RELATIVES)


def _average_votes(item_ids: list[int]) -> dict[int, float]:
    return {item.pk: item.average or 0 for item in items_for(item_ids)}
