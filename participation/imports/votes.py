"""Importing votes."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from django.db import transaction

from content.models import Item, Status, Subject
from participation.imports.models import Import, ImportedItem, ImportedVotes
from participation.imports.vote_files import VoteFile
from voting import bulk

KEY_PREFIX = "imported:"


@dataclass
class VoteCounts:
    added: int = 0
    repeated: int = 0
    already_there: int = 0


def item_finder(subject: Subject, items_from: int | None = None) -> Callable[[str], int]:
    """Looks items up by the ids that they were imported with. Votes follow a merged repost."""
    merges = Item.objects.filter(status=Status.MERGED)
    merged_into = {pk: into for pk, into in merges.values_list("pk", "merged_into") if into}
    rows = ImportedItem.objects.filter(item__subject=subject).values_list("source_id", "item")
    preferred = set(rows.filter(origin=items_from)) if items_from else set()
    settled = {source_id for source_id, _ in preferred}
    candidates: defaultdict[str, set[int]] = defaultdict(set)
    for source_id, item_id in [*rows, *subject.items.values_list("source_id", "pk")]:
        if source_id in settled and (source_id, item_id) not in preferred:
            continue
        passed = set()
        while item_id in merged_into and item_id not in passed:
            passed.add(item_id)
            item_id = merged_into[item_id]
        candidates[source_id].add(item_id)

    def find_item(source_id: str) -> int:
        if not source_id:
            raise ValueError("the item is missing")
        if source_id not in candidates:
            raise ValueError(f"no item of {subject} was imported with the id {source_id!r}")
        item_id, *others = candidates[source_id]
        if others:
            advice = "in that import" if items_from else "(--items-from chooses between imports)"
            raise ValueError(f"several items have the id {source_id!r} {advice}")
        return item_id

    return find_item


def import_votes(
    file: VoteFile,
    record: Import,
    community: str | None = None,
    advance: Callable[[int], object] = bool,
) -> VoteCounts:
    """`record` is saved with the first vote that is added, so a second run leaves no trace.

    Visitor 5 of one collection is not visitor 5 of another: names count within a subject,
    unless several subjects share a `community`.
    """
    scope = f"community {community}" if community else record.subject_id
    keys = [f"{KEY_PREFIX}{scope}:{name}" for name in file.names]
    votes = bulk.latest_of_each(file.votes)
    votes["visitor"] = np.array(bulk.visitors_with_keys(keys))[votes["visitor"]]
    counts = VoteCounts(repeated=len(file.votes) - len(votes))
    for batch in bulk.batches_of(bulk.not_yet_cast(votes)):
        with transaction.atomic():
            ids = bulk.add_votes(batch)
            if ids and record.pk is None:
                record.save()
            ImportedVotes.objects.bulk_create(
                ImportedVotes(origin=record, first_id=first, last_id=last)
                for first, last in _runs(ids)
            )
        counts.added += len(ids)
        advance(len(batch))
    counts.already_there = len(votes) - counts.added
    return counts


def _runs(ids: list[int]) -> Iterator[tuple[int, int]]:
    """The ends of each run of consecutive ids. On PostgreSQL, visitors' votes fall in between."""
    ordered = np.sort(ids)
    for run in np.split(ordered, np.flatnonzero(np.diff(ordered) > 1) + 1) if ids else []:
        yield int(run[0]), int(run[-1])
