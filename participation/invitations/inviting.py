"""Making and accepting invitations."""

from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from members.models import NAME_TAKEN, Member
from members.trust import may_vouch
from members.unclaimed import claim
from participation.imports.authors import hand_over
from participation.invitations.models import Invitation, Invitee
from runtime.limits import DAY, RateLimit
from runtime.refusals import Refusal
from voting.weighing import reweigh_member

DEFAULT_USES, MOST_USES = 10, 1000
DEFAULT_DAYS, MOST_DAYS = 7, 365
PER_DAY = RateLimit("invitations", 20, DAY)
UNUSABLE = _("This invitation has expired, been used up or been revoked. Ask for a new one.")


def invite(
    inviter: Member | None,
    *,
    uses: int = DEFAULT_USES,
    days: int = DEFAULT_DAYS,
    author: Member | None = None,
) -> Invitation:
    if inviter and not inviter.can_moderate:
        PER_DAY.hit(inviter.pk)
    now = timezone.now()
    Invitation.objects.filter(expires__lte=now).delete()
    return Invitation.objects.create(
        inviter=inviter,
        author=author,
        max_uses=1 if author else uses,
        expires=now + timedelta(days=days),
    )


def sign_up(invitation: Invitation, username: str, password: str) -> Member:
    """Make the invited person's account: a new one, or the author's with its posts."""
    if invitation.author:
        member = claim(invitation.author, password, username=username)
        _record(invitation, member)
        return member
    # Hashing is slow, and a transaction on SQLite blocks voters.
    member = Member(username=username, password=make_password(password))
    try:
        with transaction.atomic():
            _use(invitation)
            member.save()
            _record(invitation, member)
    except IntegrityError as error:
        raise Refusal(str(NAME_TAKEN), status=409) from error
    return member


@transaction.atomic
def take_over(invitation: Invitation, author: Member, member: Member) -> None:
    """Accept a personal invitation with an account that exists."""
    _use(invitation)
    if member != invitation.inviter:
        _record(invitation, member)
    hand_over(author, member)


def _use(invitation: Invitation) -> None:
    row = Invitation.objects.filter(pk=invitation.pk)
    # The count is checked by the update itself, so two people cannot share the last use.
    unspent = row.filter(uses__lt=F("max_uses"))
    if not row.usable().exists() or not unspent.update(uses=F("uses") + 1):
        raise Refusal(str(UNUSABLE), status=409)


@transaction.atomic
def _record(invitation: Invitation, member: Member) -> None:
    inviter = invitation.inviter
    Invitee.objects.get_or_create(member=member, defaults={"inviter": inviter})
    if inviter is None or may_vouch(inviter):
        member.is_invited = True
        member.save(update_fields=["is_invited"])
        reweigh_member(member)
