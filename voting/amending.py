"""Changing votes that were already cast: removing, voiding, reweighing, joining and recounting.

Each works in short batches, takes its locks like a ballot does, and can be run again.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.db.models import Count, QuerySet, Sum

from content.merges import family, kept_ids
from members.models import Visitor
from runtime.pacing import paced
from voting.crowds import share_equally
from voting.models import Vote
from voting.tally import Tally, lock_tallies, lock_visitors, store_tallies

LARGEST_BATCH = 500
REWRITE = (
    "UPDATE voting_vote SET item_id = %s, origin = %s, weight = %s, void = %s, revision = %s "
    "WHERE id = %s"
)


def withdraw(visitor: Visitor, item_id: int) -> bool:
    """Items that were merged count as one, so this takes their votes on all of them."""
    ids = family(kept_ids([item_id])[item_id])
    removed = remove_votes(Vote.objects.filter(visitor=visitor, item__in=ids))
    visitor.refresh_from_db(fields=["vote_revision", "removal_revision"])
    return removed > 0


def remove_votes(votes: QuerySet[Vote]) -> int:
    count = 0
    for batch in _batches(votes):
        with out_of_tallies(*batch, removing=True) as locked:
            count += len(locked)
            Vote.objects.filter(pk__in=[vote.pk for vote in locked]).delete()
            locked.clear()
    return count


def set_void(votes: QuerySet[Vote], void: bool) -> list[int]:
    """Returns the ids of the votes that changed, which is what an undo needs."""

    def mark(vote: Vote) -> None:
        vote.void = void

    return rewrite(votes.exclude(void=void), mark)


def rewrite(votes: QuerySet[Vote], change: Callable[[Vote], None]) -> list[int]:
    """Apply `change`, which may set a vote's `weight` and `void`."""
    changed = []
    for batch in _batches(votes):
        with out_of_tallies(*batch) as locked:
            for vote in locked:
                change(vote)
                changed.append(vote.pk)
    return changed


def move_to_visitor(source: Visitor, target: Visitor) -> None:
    """Join all of one visitor's votes to another's. Of two votes on an item, the later stays."""
    with transaction.atomic():
        lock_visitors([source.pk, target.pk], removing=True)
        theirs = Vote.objects.filter(visitor=source)
        times = dict(theirs.values_list("item", "time"))
        lock_tallies(times)
        if target.member_id is not None:
            remove_votes(theirs.filter(item__uploader=target.member_id))
        both = Vote.objects.filter(visitor=target, item__in=theirs.values("item"))
        remove_votes(both.filter(pk__in=[v.pk for v in both if v.time < times[v.item_id]]))
        remove_votes(theirs.filter(item__in=Vote.objects.filter(visitor=target).values("item")))
        target.refresh_from_db()
        if target.void:
            set_void(theirs, True)
        theirs.update(visitor=target, revision=target.vote_revision)
        Visitor.objects.filter(pk=target.pk).update(unweighed=True)


def recount(item_ids: Collection[int]) -> list[int]:
    """Count the items' votes afresh, and return the items whose tally was wrong."""
    wrong: list[Tally] = []
    for ids in paced(sorted(item_ids), first=1, most=LARGEST_BATCH):
        with transaction.atomic():
            stored = lock_tallies(ids)
            counted = {item_id: Tally(item_id) for item_id in stored}
            groups = Vote.objects.filter(item__in=ids, void=False).values_list("item", "value")
            for item_id, value, count, weight in groups.annotate(Count("pk"), Sum("weight")):
                counted[item_id].histogram[value - 1] = count
                counted[item_id].weight_sum += weight
                counted[item_id].weighted_sum += weight * value
            differing = [tally for tally in counted.values() if tally != stored[tally.item_id]]
            store_tallies(differing)
            wrong += differing
    return [tally.item_id for tally in wrong]


@contextmanager
def out_of_tallies(
    among: QuerySet[Vote],
    visitor_ids: Collection[int],
    item_ids: Collection[int],
    *,
    removing: bool = False,
) -> Iterator[list[Vote]]:
    """Lock these visitors and items, and take their votes `among` those out of the tallies.

    The votes that are left in the list go back as changed, in its order.
    """
    with transaction.atomic():
        revisions = lock_visitors(visitor_ids, removing=removing)
        tallies = lock_tallies(item_ids)
        votes = [v for v in among if v.visitor_id in revisions and v.item_id in tallies]
        for vote in votes:
            if not vote.void:
                tallies[vote.item_id].remove(vote.value, vote.weight)
        crowds = _crowds_of(votes)
        yield votes
        for vote in votes:
            if not vote.void:
                tallies[vote.item_id].add(vote.value, vote.weight)
        with connection.cursor() as cursor:
            cursor.executemany(
                REWRITE,
                [
                    (v.item_id, v.origin, v.weight, v.void, revisions[v.visitor_id], v.pk)
                    for v in votes
                ],
            )
        share_equally(crowds | _crowds_of(votes), tallies)
        store_tallies(tallies.values())


def _batches(votes: QuerySet[Vote]) -> Iterator[tuple[QuerySet[Vote], set[int], set[int]]]:
    for rows in paced(list(votes.values_list("pk", "visitor", "item")), most=LARGEST_BATCH):
        vote_ids, visitor_ids, item_ids = zip(*rows, strict=True)
        yield Vote.objects.filter(pk__in=vote_ids), set(visitor_ids), set(item_ids)


def _crowds_of(votes: list[Vote]) -> set[tuple[int, int]]:
    return {(vote.item_id, vote.network) for vote in votes if vote.network is not None}
