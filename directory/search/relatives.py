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
from content.search.documents import subject_ids, visible_rows
from content.search.live import live_index
from content.search.models import StopDictionary
from content.search.vectors import item_meanings
from content.subjects import all_subjects
from content.visibility import is_veiled
from directory.browsing import topic_item_ids
from directory.models import Filing, Topic
from members.preferences import Preferences
from recommend.matching.arrays import Integers
from recommend.matching.highlight import as_written
from recommend.matching.index import Index
from recommend.matching.matchers import MATCHERS, aggregate, match
from recommend.matching.meanings import Meanings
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
    topic: Topic | None = None  # The item's own, if this one is in it too.
    is_translation: bool = False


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
    topic, encoded = _topic_of(item) if method == DEFAULT else None, item_meanings.get()
    topics: list[Integers] = [np.sort(topic_item_ids(pk)) for pk in topic.line] if topic else []
    parts = [
        np.packbits(among).tobytes(),
        dictionary.text.encode(),
        *map(np.ndarray.tobytes, topics),
    ]
    asked = sha256(b"|".join(parts)).hexdigest()[:20]
    key = f"related:{item.pk}:{method}:{revision}:{encoded.revision}:{asked}"
    if (cached := cache.get(key)) is None:
        if method != DEFAULT:
            (levenshtein_limit if method == "CCLevenshtein" else classic_limit).hit(client)
        matcher = _matcher(method, topics, encoded.meanings)
        cached = matcher(index, row, among=among, stop_words=dictionary.words, limit=RELATIVES)
        cache.set(key, cached, HOUR)
    matches = {found[0]: Match(*found) for found in cached}
    translations = _translations(item, index, encoded.meanings)
    return [
        Relative(
            other,
            matches[other.pk].score,
            as_written(other.text, matches[other.pk].words),
            topic if topics and other.pk in topics[-1] else None,
            other.pk in translations,
        )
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


def _topic_of(item: Item) -> Topic | None:
    filing = Filing.objects.select_related("topic").filter(item=item).first()
    return filing.topic if filing else None


def _translations(item: Item, index: Index, meanings: Meanings) -> list[int]:
    """The items that tell the same joke in another language."""
    if item.pk not in meanings:
        return []
    foreign = [each.pk for each in all_subjects() if each.language != item.subject.language]
    candidates = index.corpus.ids[np.isin(subject_ids(index), foreign) & index.alive]
    return [int(pk) for pk in meanings.translations(item.pk, candidates)]


def _matcher(method: str, topics: list[Integers], meanings: Meanings) -> Callable[..., list[Match]]:
    if method == DEFAULT:
        return partial(related, topics=topics, meanings=meanings)
    if method == AGGREGATE:
        return partial(aggregate, average_votes=_average_votes)
    return partial(match, method)


def _average_votes(item_ids: list[int]) -> dict[int, float]:
    return {item.pk: item.average or 0 for item in items_for(item_ids)}
