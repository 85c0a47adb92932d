from allauth.account.models import EmailAddress
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.crypto import salted_hmac

from members.jobs import deliver
from members.models import Member, SiteSettings
from runtime.models import QueuedJob


def send_later(
    email: str,
    template: str,
    *,
    member: Member | None = None,
    reply_to: str = "",
    unsubscribe_url: str = "",
    **context: object,
) -> None:
    """Have the worker send a text template, whose first line is the subject.

    Name the `member` whom it is to, from or about, so that it is erased with them.
    """
    if not settings.MAIL_CONFIGURED:
        return
    site_name = " ".join(SiteSettings.current().name.split())
    context |= {"site_name": site_name, "unsubscribe_url": unsubscribe_url}
    letter = render_to_string(template, context)
    subject, _, body = letter.strip().partition("\n")
    deliver.later(email, subject, body.strip(), reply_to, member and member.pk, unsubscribe_url)


def cancel_mail(member: Member) -> None:
    """Delete the queued and failed mail that is theirs, or that is to or from their email."""
    emails = {
        member.email,
        *EmailAddress.objects.filter(user=member).values_list("email", flat=True),
    }
    for queued in QueuedJob.objects.filter(name=deliver.name):
        email, _subject, _body, *senders = queued.arguments
        if {email, *senders} & {member.pk, *emails} - {""}:
            queued.delete()


def name_in_letters(member: Member) -> str:
    """The member's name as mail shows it. Mail programs would turn one with dots into a link."""
    return member.username.replace(".", " ")


def mailbox_key(email: str) -> str:
    """A hash for rate limits, shared by the spellings of an email that reach the same mailbox."""
    name, _at, domain = email.lower().rpartition("@")
    mailbox = name.partition("+")[0].replace(".", "")
    return salted_hmac("mailbox", f"{mailbox}@{domain}", algorithm="sha256").hexdigest()
