"""Finds links by their titles, descriptions and URLs. They are too many to index in memory."""

from collections import defaultdict
from itertools import pairwise
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from content.muting import is_muted
from content.search.finding import problem_with_query
from content.search.models import StopDictionary
from directory.models import Link, LinkStem
from members.preferences import Preferences
from recommend.matching.search import telling_words
from recommend.matching.spelling import possible_stems
from recommend.matching.terms import spaced_stems, stem, terms
from runtime.pacing import paced

MOST_FOUND, MOST_COMPARED = 10, 50
MOST_READINGS = 4  # Of a word that may be Greeklish.
BATCH = 5000


def find_links(query: str, preferences: Preferences) -> list[Link]:
    """Listed links that have every word in some form. Those with more in the title come first."""
    if problem_with_query(query):
        return []
    wanted = _stems_of_each_word(query)
    has_words = (Q(pk__in=_links_with_any(own)) for own in wanted)
    links = Link.objects.listed().filter(*has_words).only("url", "title", "description", "stems")
    found = [
        link
        for link in links.order_by("pk")[:MOST_COMPARED]
        if not is_muted(link.stems or "", preferences.muted_words)
    ]

    def words_not_in_title(link: Link) -> int:
        title = set(spaced_stems(link.title).split())
        return sum(map(title.isdisjoint, wanted))

    return sorted(found, key=words_not_in_title)[:MOST_FOUND]


def unindexed_links() -> QuerySet[Link]:
    return Link.objects.filter(stems=None)


def index_batch() -> None:
    """Give their stems to links that were added in bulk."""
    links = unindexed_links().only("url", "title", "description").order_by("pk")[:BATCH]
    for some in paced([(link.pk, link.find_stems()) for link in links]):
        with transaction.atomic():
            # A link that was edited or deleted meanwhile is passed over.
            LinkStem.store({pk: stems for pk, stems in some if _fill_in(pk, stems)})


def _fill_in(link_id: int, stems: str) -> bool:
    return bool(unindexed_links().filter(pk=link_id).update(stems=stems))


def _links_with_any(stems: list[str]) -> QuerySet[LinkStem, Any]:
    cut = [each[: LinkStem.LONGEST] for each in stems]
    return LinkStem.objects.filter(stem__in=cut).values("link")


def _stems_of_each_word(query: str) -> list[list[str]]:
    joined = defaultdict(list)
    for pair in pairwise(terms(query)):
        for word in pair:
            joined[word].append(stem("".join(pair)))
    return [
        [*possible_stems(word)[:MOST_READINGS], *joined[word][:2]]
        for word in telling_words(query, StopDictionary.current().words)
    ]
