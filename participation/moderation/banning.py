"""Closing a member's account, and opening it again."""

from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext as _

from members.models import Member
from participation.moderation import log
from participation.moderation.contributions import KINDS
from participation.moderation.decisions import REMOVE, Overtaken, remove
from participation.moderation.models import Action
from participation.moderation.voiding import restore_votes_of, void_votes_of
from runtime.pacing import paced
from runtime.refusals import Refusal

BAN = "ban"


def can_be_banned(member: Member) -> bool:
    return not (member.is_moderator or member.is_staff or member.is_superuser)


def ban(
    member: Member,
    moderator: Member,
    reason: str,
    *,
    void_votes: bool = False,
    remove_posts: bool = False,
) -> Action:
    if not can_be_banned(member):
        raise Refusal(_("Only the admin can close a moderator’s account."), status=409)
    with transaction.atomic():
        if not Member.objects.filter(pk=member.pk, is_active=True).update(is_active=False):
            raise Overtaken
        action = Action.objects.create(
            verb=BAN,
            moderator=moderator,
            member=member,
            reason=reason,
            details={"void_votes": void_votes},
        )
        # Or their old sessions would wake when the ban is undone.
        member.sessions.all().delete()
    if void_votes:
        void_votes_of(member.pk)
    if remove_posts:
        _remove_posts(member, moderator, action)
    return action


def lift(action: Action) -> None:
    """Undo a ban, with the voiding and the removals that were part of it."""
    if action.member_id is None:
        raise Refusal(_("That account has been erased since."), status=409)
    if Action.objects.filter(verb=BAN, member=action.member_id, pk__gt=action.pk, undone=None):
        raise Refusal(_("That has changed since. Undo the later decision first."), status=409)
    removals = Action.objects.filter(
        verb=REMOVE, member=action.member_id, details__ban=action.pk, undone=None
    )
    for some in paced(list(removals.values_list("pk", flat=True)), first=1):
        for removal_id in some:
            # What has been deleted since stays so.
            with suppress(Refusal):
                log.undo(removal_id, action.undone_by)
    if action.details["void_votes"]:
        restore_votes_of(action.member_id)
    Member.objects.filter(pk=action.member_id).update(is_active=True)


def ban_reason(member: Member) -> str:
    """Empty if it was the admin who closed the account."""
    standing = member.actions_on.filter(verb=BAN, undone=None).order_by("pk").last()
    return standing.reason_in_words if standing else ""


def _remove_posts(member: Member, moderator: Member, ban: Action) -> None:
    for kind in KINDS:
        theirs = kind.rows().filter(**{kind.author_field: member}, status__in=kind.standing())
        for some in paced(list(theirs.only("pk")), first=1):
            for contribution in some:
                with suppress(Overtaken):
                    remove(contribution, moderator, ban.reason, ban=ban.pk)
