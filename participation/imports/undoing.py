"""Undoing an import. Each step can run again, so the worker finishes what was interrupted."""

from collections.abc import Callable

from django.db import transaction
from django.db.models import F, QuerySet, Sum

from content.comments.models import Comment
from content.models import Item, Subject
from directory.models import Filing
from directory.topics import drop_empty_topics
from members.models import Visitor
from participation.imports.authors import delete_authors_without_posts
from participation.imports.models import Import, ImportedMessage, ImportType
from participation.imports.votes import KEY_PREFIX
from runtime.jobs import TAKEOVER_SECONDS, job
from runtime.pacing import delete_paced, paced
from voting.amending import remove_votes
from voting.deleting import delete_items
from voting.models import Vote


def added_items(record: Import) -> QuerySet[Item]:
    return Item.objects.filter(pk__in=record.items.filter(added=True).values("item"))


def size_of(record: Import) -> int:
    if record.kind != ImportType.VOTES:
        return added_items(record).count()
    return record.votes.aggregate(count=Sum(F("last_id") - F("first_id") + 1))["count"] or 0


def votes_at_stake(record: Import) -> int:
    """The votes that would go with the import's items."""
    return Vote.objects.filter(item__in=added_items(record)).count()


@transaction.atomic
def begin_undoing(record: Import, delay: float = 0) -> None:
    """From here on an import that is still running can add nothing."""
    Subject.objects.select_for_update(no_key=True).filter(pk=record.subject_id).first()
    Import.objects.filter(pk=record.pk).update(is_undoing=True)
    finish_undoing.later(record.pk, delay=delay)


def undo(record: Import, advance: Callable[[int], object] = bool) -> None:
    """Here and now. The worker takes over if this process is killed."""
    begin_undoing(record, delay=TAKEOVER_SECONDS)
    _undo(record, advance)


@job(lane="erasure", attempts=10)
def finish_undoing(import_id: int) -> None:
    if record := Import.objects.filter(pk=import_id, is_undoing=True).first():
        _undo(record)


def _undo(record: Import, advance: Callable[[int], object] = bool) -> None:
    items = added_items(record)
    voters = _voters(Vote.objects.filter(item__in=items))
    for run in list(record.votes.all()):
        votes = Vote.objects.filter(pk__range=(run.first_id, run.last_id))
        voters |= _voters(votes)
        advance(remove_votes(votes))
    delete_paced(Comment.objects.filter(pk__in=record.messages.values("comment")))
    # Later exports' replies go with these items, and must not then count as deleted by hand.
    delete_paced(ImportedMessage.objects.filter(item__in=items))
    _delete_items(items)
    _delete_if_without_votes(voters)
    delete_authors_without_posts()
    with transaction.atomic():
        subject = Subject.objects.select_for_update().filter(pk=record.subject_id).first()
        record.delete()
        if subject is None:
            return
        if not subject.items.exists():
            subject.imports.all().delete()
            if record.made_subject:
                subject.delete()
        elif record.made_subject:
            # Whichever import is taken back last takes the subject with it.
            subject.imports.exclude(kind=ImportType.VOTES).update(made_subject=True)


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
