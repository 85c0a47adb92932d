"""Changing votes that were already cast: removing, voiding, reweighing, moving and recounting.

Each works in short batches, takes its locks like a ballot does, and can be run again.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager

from django.db import connection, transaction
from django.db.models import Count, QuerySet, Sum

from content.models import Item, Status
from members.models import Visitor
from runtime.pacing import paced
from voting.crowds import share_equally
from voting.models import Vote
from voting.tally import Tally, lock_tallies, lock_visitors, store_tallies

LARGEST_BATCH = 500
REWRITE = "UPDATE voting_vote SET item_id = %s, weight = %s, void = %s, revision = %s WHERE id = %s"


def withdraw(visitor: Visitor, item_id: int) -> bool:
    """A merged item's votes have moved, so this follows it to the item that was kept."""
    ids, merged = [item_id], Item.objects.filter(status=Status.MERGED)
    while kept_id := merged.filter(pk=ids[-1]).values_list("merged_into", flat=True).first():
        ids.append(kept_id)
    removed = remove_votes(Vote.objects.filter(visitor=visitor, item__in=ids))
    visitor.refresh_from_db(fields=["vote_revision", "removal_revision"])
    return removed > 0


def remove_votes(votes: QuerySet[Vote]) -> int:
    count = 0
    for batch in _batches(votes):
        with _out_of_tallies(batch, removing=True) as locked:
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
        with _out_of_tallies(batch) as locked:
            for vote in locked:
                change(vote)
                changed.append(vote.pk)
    return changed


def move_to_item(votes: QuerySet[Vote], item_id: int) -> list[int]:
    """Move one item's votes to another, and return the ids of those that moved.

    The votes of those who voted on both, and of the other item's uploader, stay where they are.
    """
    uploader_id = Item.objects.values_list("uploader", flat=True).get(pk=item_id)
    uploader = Visitor.objects.filter(member=uploader_id or 0).values_list("pk", flat=True)
    moved = []
    for batch in _batches(votes):
        with _out_of_tallies(batch, removing=True, other_item=item_id) as locked:
            there = Vote.objects.filter(item=item_id, visitor__in=[v.visitor_id for v in locked])
            taken = {*there.values_list("visitor", flat=True), *uploader}
            for vote in locked:
                if vote.visitor_id not in taken:
                    taken.add(vote.visitor_id)
                    vote.item_id = item_id
                    moved.append(vote.pk)
    return moved


def revive_merged(items: QuerySet[Item], status: str) -> None:
    """Let merged items stand alone again, and return the votes left on them to their voters."""
    if ids := list(items.filter(status=Status.MERGED).values_list("pk", flat=True)):
        Item.objects.filter(pk__in=ids).change(status=status, merged_into=None)
        # Written anew, they reach the histories that processes hold in memory.
        rewrite(Vote.objects.filter(item__in=ids), lambda vote: None)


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


def delete_items(item_ids: Collection[int]) -> None:
    """Delete items for good, with their votes. A moderator decides on what was merged into them."""
    for ids in paced(sorted(item_ids), most=LARGEST_BATCH):
        items = Item.objects.filter(pk__in=ids)
        items.change(status=Status.REMOVED)
        revive_merged(Item.objects.filter(merged_into__in=ids), Status.WAITING)
        votes = Vote.objects.filter(item__in=ids)
        while items.exists():
            remove_votes(votes)
            with transaction.atomic():
                lock_tallies(ids)
                # A vote that was on its way when the item was removed may have landed since.
                if not votes.exists():
                    items.delete()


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


def _batches(votes: QuerySet[Vote]) -> Iterator[Sequence[tuple[int, int, int]]]:
    return paced(list(votes.values_list("pk", "visitor", "item")), most=LARGEST_BATCH)


@contextmanager
def _out_of_tallies(
    batch: Sequence[tuple[int, int, int]], *, removing: bool = False, other_item: int | None = None
) -> Iterator[list[Vote]]:
    """Lock votes and take them out of their tallies. Those left in the list go back, as changed."""
    vote_ids, visitor_ids, item_ids = zip(*batch, strict=True)
    with transaction.atomic():
        revisions = lock_visitors(set(visitor_ids), removing=removing)
        tallies = lock_tallies({*item_ids, other_item or item_ids[0]})
        votes = [
            vote
            for vote in Vote.objects.filter(pk__in=vote_ids)
            if vote.visitor_id in revisions and vote.item_id in tallies
        ]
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
                [(v.item_id, v.weight, v.void, revisions[v.visitor_id], v.pk) for v in votes],
            )
        share_equally(crowds | _crowds_of(votes), tallies)
        store_tallies(tallies.values())


def _crowds_of(votes: list[Vote]) -> set[tuple[int, int]]:
    return {(vote.item_id, vote.network) for vote in votes if vote.network is not None}
