"""Finds topics by their names and keywords, as forgivingly as items are found."""

from django.db.models.functions import Length

from content.muting import is_muted_text
from content.search.finding import problem_with_query
from content.search.models import StopDictionary
from directory.models import TOPICS, Topic
from directory.topics import name_key
from members.preferences import Preferences
from recommend.matching.corpus import Document
from recommend.matching.index import Index
from recommend.matching.search import search
from runtime.local_caches import LocalCache

MOST_FOUND = 8
# Of a larger tree, the lower levels are found only by a whole name.
MOST_INDEXED = 5000


def find_topics(query: str, preferences: Preferences) -> list[Topic]:
    """Those that have every word of the query, best first."""
    index = _index.get()
    if problem_with_query(query) or is_muted_text(query, preferences.muted_words):
        return []
    stop_words = StopDictionary.current().words
    ids = search(index, query, stop_words=stop_words, limit=MOST_FOUND, every_word=True).ids
    if len(index) == MOST_INDEXED:
        named = Topic.objects.filter(key=name_key(query)).order_by(Length("lineage"), "pk")
        ids = list(dict.fromkeys([*named.values_list("pk", flat=True)[:MOST_FOUND], *ids]))
    topics = Topic.objects.in_bulk(ids)
    return [topics[pk] for pk in ids[:MOST_FOUND] if pk in topics]


def _load(_: object) -> Index:
    upper = Topic.objects.order_by(Length("lineage"), "pk")[:MOST_INDEXED]
    return Index.of(Document(topic.pk, " ".join(topic.names), topic.keywords) for topic in upper)


_index = LocalCache(_load, follows=TOPICS)
