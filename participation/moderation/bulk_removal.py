"""Removes many posts with a few statements. Each gets the entry that `decisions.remove` makes."""

from typing import Any

from django.db.models import OuterRef, QuerySet
from django.dispatch import Signal

from content.changes import announce
from content.comments.counting import lock_threads, recount_comments
from directory.listing import note_change
from participation.moderation.contributions import COMMENT, ITEM, LINK, ContributionKind
from participation.moderation.decisions import REMOVE
from participation.moderation.models import Action, Report
from participation.reposts.pictures import mark_removed

# Sent instead of `post_save`, by the posts' model, with their `ids`.
posts_removed = Signal()


def remove_all(kind: ContributionKind, posts: QuerySet[Any], part_of: Action) -> None:
    """Call it inside `log.atomic`. No item may have others merged into it."""
    threads = lock_threads(*posts.values_list("item", flat=True)) if kind is COMMENT else {}
    rows = posts.select_for_update(no_key=True).order_by("pk")
    before = {row.pop("pk"): row for row in rows.values("pk", *kind.removed)}
    if not (ids := list(before)):
        return
    actions = Action.objects.bulk_create(
        Action(
            verb=REMOVE,
            moderator_id=part_of.moderator_id,
            member_id=part_of.member_id,
            reason=part_of.reason,
            part_of=part_of,
            details={"before": columns, "after": kind.removed, "parted": []},
            **{f"{kind.name}_id": pk},
        )
        for pk, columns in before.items()
    )
    if kind is not LINK:
        _settle_reports(kind, ids, actions)
    removed = kind.rows().filter(pk__in=ids)
    removed.update(**kind.removed)
    posts_removed.send(kind.model, ids=ids)
    if kind is ITEM:
        announce(ids)
        mark_removed(ids)
    elif kind is COMMENT:
        recount_comments(*threads)
    else:
        note_change(removed.only("filed_by"))


def _settle_reports(kind: ContributionKind, ids: list[int], actions: list[Action]) -> None:
    ours = Action.objects.filter(pk__in=[action.pk for action in actions])
    its_removal = ours.filter(**{kind.name: OuterRef(kind.name)}).values("pk")
    reports = Report.objects.filter(settled_by=None, **{f"{kind.name}__in": ids})
    reports.update(settled_by=its_removal)
