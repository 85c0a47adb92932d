"""What a moderator can decide about an item, a comment or a link.

Each decision locks its row and looks at it afresh, so of two at the same moment one is refused.
"""

from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from content.models import Item, Status
from directory.models import Link
from members.models import Member
from participation.moderation.contributions import (
    Columns,
    Contribution,
    author_id_of,
    digest_of,
    kind_of,
    locked,
    write,
)
from participation.moderation.models import Action
from runtime.refusals import Refusal

APPROVE, REMOVE, MARK_MATURE, DISMISS = "approve", "remove", "mark_mature", "dismiss"


class Overtaken(Refusal):
    status = 409

    def __init__(self) -> None:
        super().__init__(_("Someone has dealt with that already."))


@transaction.atomic
def approve(contribution: Contribution, moderator: Member, seen: str) -> Action:
    """`seen` is the digest of the words that the moderator read."""
    current = _current(contribution)
    if current.status != Status.WAITING:
        raise Overtaken
    _check_unchanged(current, seen)
    if isinstance(current, Item) and (current.is_converting or current.conversion_error):
        raise Refusal(_("Its file cannot be played yet."), status=409)
    # Otherwise editing one harmless post again and again would earn trust.
    credited = not current.actions.filter(verb=APPROVE, undone=None).exists()
    if credited:
        Member.objects.filter(pk=author_id_of(current) or 0).update(approvals=F("approvals") + 1)
    return _decide(APPROVE, current, moderator, kind_of(current).approved, credited=credited)


@transaction.atomic
def remove(contribution: Contribution, moderator: Member, reason: str, **details: Any) -> Action:
    current = _current(contribution)
    return _decide(REMOVE, current, moderator, kind_of(current).removed, reason, **details)


@transaction.atomic
def mark_mature(item: Item, moderator: Member) -> Action:
    current = _current(item)
    if not isinstance(current, Item) or current.mature:
        raise Overtaken
    return _decide(MARK_MATURE, current, moderator, {"mature": True})


@transaction.atomic
def dismiss_reports(contribution: Contribution, moderator: Member, seen: str) -> Action:
    current = _current(contribution)
    if isinstance(current, Link) or not current.reports.filter(settled_by=None).exists():
        raise Overtaken
    _check_unchanged(current, seen)
    return _decide(DISMISS, current, moderator, {})


def _current(contribution: Contribution) -> Contribution:
    current = locked(contribution)
    if current is None or current.status not in kind_of(current).standing():
        raise Overtaken
    return current


def _check_unchanged(contribution: Contribution, seen: str) -> None:
    if digest_of(contribution) != seen:
        raise Refusal(_("Its author has just changed it. Please read it again."), status=409)


def _decide(
    verb: str,
    contribution: Contribution,
    moderator: Member,
    after: Columns,
    reason: str = "",
    **details: Any,
) -> Action:
    before = {name: getattr(contribution, name) for name in after}
    action = Action.objects.create(
        verb=verb,
        moderator=moderator,
        # Authors are not told of reports that came to nothing, not even in their download.
        member_id=author_id_of(contribution) if after else None,
        reason=reason,
        details={"before": before, "after": after, **details},
        **{kind_of(contribution).name: contribution},
    )
    if not isinstance(contribution, Link):
        contribution.reports.filter(settled_by=None).update(settled_by=action)
    if after:
        write(contribution, after)
    return action
