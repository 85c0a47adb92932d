"""Taking an import back. If it is interrupted, running it again finishes the job."""

from collections.abc import Callable

from django.db import transaction
from django.db.models import F, QuerySet, Sum

from content.models import Item
from directory.models import Filing
from directory.topics import drop_empty_topics
from members.models import Visitor
from participation.imports.models import Import
from participation.imports.votes import KEY_PREFIX
from runtime.pacing import paced
from voting.amending import remove_votes
from voting.deleting import delete_items
from voting.models import Vote


def added_items(record: Import) -> QuerySet[Item]:
    return Item.objects.filter(pk__in=record.items.filter(added=True).values("item"))


def size_of(record: Import) -> int:
    if record.kind != Import.Kind.VOTES:
        return added_items(record).count()
    return record.votes.aggregate(count=Sum(F("last_id") - F("first_id") + 1))["count"] or 0


def votes_at_stake(record: Import) -> int:
    """The votes that would go with the import's items."""
    return Vote.objects.filter(item__in=added_items(record)).count()


def take_back(record: Import, advance: Callable[[int], object] = bool) -> None:
    items = added_items(record)
    voters = _voters(Vote.objects.filter(item__in=items))
    for run in list(record.votes.all()):
        votes = Vote.objects.filter(pk__range=(run.first_id, run.last_id))
        voters |= _voters(votes)
        advance(remove_votes(votes))
    _delete_items(items)
    _delete_if_without_votes(voters)
    subject = record.subject
    with transaction.atomic():
        record.delete()
        if not subject.items.exists():
            subject.imports.all().delete()
            if record.made_subject:
                subject.delete()
        elif record.made_subject:
            # Whichever import is taken back last takes the subject with it.
            subject.imports.exclude(kind=Import.Kind.VOTES).update(made_subject=True)


def _delete_items(items: QuerySet[Item]) -> None:
    topic_ids = set(Filing.objects.filter(item__in=items).values_list("topic", flat=True))
    delete_items(list(items.values_list("pk", flat=True)))
    drop_empty_topics(filter(None, topic_ids))


def _voters(votes: QuerySet[Vote]) -> set[int]:
    return set(votes.values_list("visitor", flat=True).distinct())


def _delete_if_without_votes(visitor_ids: set[int]) -> None:
    idle = Visitor.objects.filter(key__startswith=KEY_PREFIX, votes=None)
    for ids in paced(sorted(visitor_ids), most=500):
        idle.filter(pk__in=ids).delete()
