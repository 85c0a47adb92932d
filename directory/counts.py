"""How many links each topic holds. Items are counted in memory, by `directory.browsing`."""

from collections import Counter

from django.db import transaction
from django.db.models import Count

from directory.models import Link, Topic
from runtime.jobs import job
from runtime.pacing import paced


@job(lane="filing", every=3600)
def count_links() -> None:
    """A link with two topics counts once in the ancestors that they share."""
    topics = Topic.objects.only("lineage", "link_count", "own_link_count").in_bulk()

    def line(topic_id: int | None) -> set[int]:
        return set(topics[topic_id].line) if topic_id in topics else set()

    counts: Counter[int] = Counter()
    own: Counter[int] = Counter()
    listed = Link.objects.listed()
    for first, count in listed.values_list("topic").annotate(Count("pk")):
        counts.update(dict.fromkeys(line(first), count))
        own[first] += count
    twice_filed = listed.filter(second_topic__gt=0).values_list("topic", "second_topic")
    for first, second, count in twice_filed.annotate(Count("pk")):
        counts.update(dict.fromkeys(line(second) - line(first), count))
        own[second] += count
    stale = [
        pk
        for pk, topic in topics.items()
        if (topic.link_count, topic.own_link_count) != (counts[pk], own[pk])
    ]
    for some in paced(stale):
        with transaction.atomic():
            for pk in some:
                Topic.objects.filter(pk=pk).update(link_count=counts[pk], own_link_count=own[pk])
