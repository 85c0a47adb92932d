"""What a moderator can decide about an item, a comment or a link, and how it is undone.

Each decision locks its row and compares it with `seen`, the `Version` that the moderator's page
showed. So a stale page, a second click and the slower of two moderators change nothing.
"""

import time
from typing import Any

from django.db.models import F
from django.utils.translation import gettext as _

from content.mature import mark_captions, unmark_captions
from content.models import Item, Status
from directory.models import FiledBy, Link, Topic
from members.models import Member
from participation.moderation import conflicts, log
from participation.moderation.conflicts import Conflict
from participation.moderation.contributions import (
    Columns,
    Contribution,
    author_id_of,
    kind_of,
    locked,
    write,
)
from participation.moderation.models import Action, Reason, Report
from participation.moderation.versions import Version

APPROVE, REMOVE, MARK_MATURE, DISMISS = "approve", "remove", "mark_mature", "dismiss"
APPROVE_MATURE = "approve_mature"


@log.atomic()
def approve(contribution: Contribution, moderator: Member, seen: str | None = None) -> Action:
    current = _current(contribution, seen)
    return _approve(APPROVE, current, moderator, {})


@log.atomic()
def remove(
    contribution: Contribution,
    moderator: Member | None,
    reason: str,
    seen: str | None = None,
    part_of: Action | None = None,
    **details: Any,
) -> Action:
    current = _current(contribution, seen, despite_new_reports=True)
    return _decide(REMOVE, current, moderator, kind_of(current).removed, reason, part_of, **details)


@log.atomic()
def mark_mature(item: Item, moderator: Member, seen: str | None = None) -> Action:
    """This also approves it if it waits, and marks its captions, which show the same picture."""
    current = _current(item, seen, despite_new_reports=True)
    if not isinstance(current, Item) or current.mature:
        raise conflicts.dealt_with(current.actions.all())
    captions = mark_captions(current)
    if current.status == Status.WAITING:
        return _approve(APPROVE_MATURE, current, moderator, {"mature": True}, captions=captions)
    return _decide(MARK_MATURE, current, moderator, {"mature": True}, captions=captions)


@log.atomic()
def dismiss_reports(
    contribution: Contribution, moderator: Member, seen: str | None = None
) -> Action:
    current = _current(contribution, seen)
    if not Report.objects.about(current).filter(settled_by=None).exists():
        raise conflicts.dealt_with(current.actions.all())
    return _decide(DISMISS, current, moderator, {})


def take_back(action: Action) -> None:
    """Only while the decision still holds, so that no undo overrides a later one."""
    contribution = action.contribution and locked(action.contribution)
    if contribution is None:
        raise conflicts.deleted()
    before, after = action.details["before"], action.details["after"]
    if after and _is_overruled(action, contribution):
        raise conflicts.overruled()
    if any(getattr(contribution, name) != after[name] for name in {"status", "mature"} & {*after}):
        raise Conflict(_("Its author has changed it since."))
    if not action.reports.update(settled_by=None) and not after:
        raise Conflict(_("Those reports have been withdrawn or sent again since."))
    if action.details.get("credited"):
        author = Member.objects.filter(pk=action.member_id or 0, approvals__gt=0)
        author.update(approvals=F("approvals") - 1)
    if before:
        write(contribution, _without_lost_topics(before))
    if captions := action.details.get("captions"):
        unmark_captions(captions)


def _current(
    contribution: Contribution, seen: str | None, *, despite_new_reports: bool = False
) -> Contribution:
    if (current := locked(contribution)) is None:
        raise conflicts.deleted()
    if current.status not in kind_of(current).standing():
        raise conflicts.dealt_with(current.actions.all())
    if seen is not None:
        now, then = Version.of(current, Report.objects.about(current)), Version.parse(seen)
        if now.words != then.words:
            raise conflicts.reworded()
        if now.decisions != then.decisions:
            raise conflicts.dealt_with(current.actions.all())
        if now.reports != then.reports and not despite_new_reports:
            raise Conflict(_("Its reports have just changed. Please read them again."))
    return current


def _approve(
    verb: str, contribution: Contribution, moderator: Member, more: Columns, **details: Any
) -> Action:
    if contribution.status != Status.WAITING:
        raise conflicts.dealt_with(contribution.actions.all())
    if isinstance(contribution, Item) and (
        contribution.is_converting or contribution.conversion_error
    ):
        raise Conflict(_("Its file cannot be played yet."))
    # Otherwise editing one harmless post again and again would earn trust.
    approvals = contribution.actions.filter(verb__in=[APPROVE, APPROVE_MATURE], undone=None)
    if credited := not approvals.exists():
        author = Member.objects.filter(pk=author_id_of(contribution) or 0)
        author.update(approvals=F("approvals") + 1)
        if isinstance(contribution, Item) and not contribution.vote_count:
            Item.objects.filter(pk=contribution.pk).update(arrived=time.time())
    after = kind_of(contribution).approved | more
    return _decide(verb, contribution, moderator, after, credited=credited, **details)


def _decide(
    verb: str,
    contribution: Contribution,
    moderator: Member | None,
    after: Columns,
    reason: str = "",
    part_of: Action | None = None,
    **details: Any,
) -> Action:
    before = {name: getattr(contribution, name) for name in after}
    action = Action.objects.create(
        verb=verb,
        moderator=moderator,
        # Authors are not told of reports that came to nothing, not even in their download.
        member_id=author_id_of(contribution) if after else None,
        reason=reason,
        part_of=part_of,
        details={"before": before, "after": after, **details},
        **{kind_of(contribution).name: contribution},
    )
    answered = Report.objects.about(contribution).filter(settled_by=None)
    if "mature" in after:
        answered = answered.filter(reason=Reason.MATURE)
    answered.update(settled_by=action)
    if after:
        write(contribution, after)
    return action


def _is_overruled(action: Action, contribution: Contribution) -> bool:
    """By a later decision on the same columns, an editor's decision on a link, or a merge."""
    later = Action.objects.standing().filter(pk__gt=action.pk)
    if isinstance(contribution, Item):
        merges = later.filter(item__merged_into=contribution, item__status=Status.MERGED)
        if contribution.status == Status.MERGED or merges.exists():
            return True
    later = later.filter(**{kind_of(contribution).name: contribution})
    if isinstance(contribution, Link):
        return later.exists()
    return later.filter(details__after__has_any_keys=list(action.details["after"])).exists()


def _without_lost_topics(columns: Columns) -> Columns:
    """A link whose topic has gone since is filed afresh."""
    topic_ids = {columns.get("topic_id"), columns.get("second_topic_id")} - {None}
    if Topic.objects.filter(pk__in=topic_ids).count() == len(topic_ids):
        return columns
    return columns | {"topic_id": None, "second_topic_id": None, "filed_by": FiledBy.NOBODY}
