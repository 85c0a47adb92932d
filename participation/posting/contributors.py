"""Each subject's top contributors, from memory, since every vote page shows them."""

from collections import defaultdict
from heapq import nsmallest
from typing import NamedTuple

from django.db.models import Count, Sum

from content.changes import ITEMS
from content.models import Item
from runtime.local_caches import LocalCache

PLACES = 5
REFRESH_SECONDS = 60
# One friend's 10 should not top the list, once anybody has had this many votes.
ENOUGH_VOTES = 5


class Contributor(NamedTuple):
    name: str
    item_count: int
    vote_count: int
    average: float


class TopContributors(NamedTuple):
    by_count: tuple[Contributor, ...] = ()
    by_average: tuple[Contributor, ...] = ()


def top_contributors(subject_id: int) -> TopContributors:
    return _tops.get().get(subject_id, TopContributors())


def _load(previous: object) -> dict[int, TopContributors]:
    rows = (
        Item.objects.published()
        .filter(uploader__is_active=True)
        .values_list("subject", "uploader__username")
        .annotate(Count("pk"), Sum("vote_count"), Sum("vote_sum"))
    )
    by_subject = defaultdict(list)
    for subject_id, name, items, votes, total in rows:
        by_subject[subject_id].append(Contributor(name, items, votes, int(total) / (votes or 1)))
    return {subject_id: _rank(everyone) for subject_id, everyone in by_subject.items()}


def _rank(everyone: list[Contributor]) -> TopContributors:
    voted_on = [one for one in everyone if one.vote_count]
    proven = [one for one in voted_on if one.vote_count >= ENOUGH_VOTES] or voted_on
    return TopContributors(
        tuple(nsmallest(PLACES, everyone, key=lambda one: (-one.item_count, one.name))),
        tuple(nsmallest(PLACES, proven, key=lambda one: (-one.average, -one.vote_count, one.name))),
    )


_tops = LocalCache(_load, follows=ITEMS, every=REFRESH_SECONDS)
