"""Setting and confirming a member's email.

Where the site can send mail, a new email stays in allauth's table until its confirmation link is
followed. Only then does it become `Member.email`, so nobody can block an email that is not theirs.
"""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from members.mail import mailbox_key
from members.models import Member
from runtime.client_ips import client_key, network_key
from runtime.limits import DAY, HOUR, RateLimit, TooFast

FROM_A_CLIENT = RateLimit("confirmations-from-client", 100, DAY)
TO_ONE_EMAIL = RateLimit("confirmations-to-email", 3, HOUR)


def is_taken(email: str, member_id: int | None = None) -> bool:
    """Whether another member has this email."""
    others = Member.objects.exclude(pk=member_id or 0).filter(email=email)
    if settings.MAIL_CONFIGURED:
        others = others.filter(pk__in=EmailAddress.objects.filter(verified=True).values("user"))
    return bool(email) and others.exists()


def set_email(request: HttpRequest, member: Member, email: str) -> None:
    """Set or, if it is empty, remove their email. The old one stays until the new is confirmed."""
    if email and settings.MAIL_CONFIGURED:
        EmailAddress.objects.filter(user=member, verified=False).exclude(email=email).delete()
        claim = EmailAddress.objects.add_email(request, member, email)
        if not claim.verified:
            Member.objects.filter(pk=member.pk).update(claim_network=network_key(request))
            _ask_for_proof(request, claim)
    else:
        member.email = email
        member.save(update_fields=["email"])


def cancel_claim(request: HttpRequest, member: Member) -> None:
    """Drop their unconfirmed email, which someone who knew the old password may have added."""
    for claim in EmailAddress.objects.filter(user=member).exclude(email=member.email):
        claim.delete()
        notice = _(
            "%(email)s was not confirmed yet, so the new password has cancelled it. "
            "If it is yours, give it again under “Account and data”."
        )
        messages.warning(request, notice % {"email": claim.email})


def take_from_others(claim: EmailAddress) -> None:
    """Remove a newly confirmed email from members who have it without confirmation."""
    for other in Member.objects.filter(email=claim.email).exclude(pk=claim.user_id):
        other.email = ""
        other.save(update_fields=["email"])


def has_confirmed_email(member: Member) -> bool:
    return bool(EmailAddress.objects.filter(user=member, verified=True).exists())


def unconfirmed_email(member: Member) -> str:
    """The email that awaits their confirmation, if any."""
    if not settings.MAIL_CONFIGURED:
        return ""
    if claim := EmailAddress.objects.get_new(member):
        return str(claim.email)
    return "" if has_confirmed_email(member) else member.email


def _ask_for_proof(request: HttpRequest, claim: EmailAddress) -> None:
    try:
        FROM_A_CLIENT.hit(client_key(request))
        TO_ONE_EMAIL.hit(mailbox_key(claim.email))
    except TooFast:  # Not an error page: they may have just signed up.
        messages.warning(request, _("Freddy has sent too many links for now. Ask again later."))
    else:
        claim.send_confirmation(request)
        sent = _("A link is on its way to %(email)s. Follow it to confirm the address.")
        messages.info(request, sent % {"email": claim.email})
