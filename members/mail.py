from django.conf import settings
from django.template.loader import render_to_string
from django.utils.crypto import salted_hmac

from members.jobs import deliver
from members.models import Member, SiteSettings


def send_later(address: str, template: str, *, reply_to: str = "", **context: object) -> None:
    """Have the worker send a text template, whose first line is the subject."""
    if not settings.MAIL_CONFIGURED:
        return
    site_name = " ".join(SiteSettings.current().name.split())
    letter = render_to_string(template, {"site_name": site_name, **context})
    subject, _, body = letter.strip().partition("\n")
    deliver.later(address, subject, body.strip(), reply_to)


def name_in_letters(member: Member) -> str:
    """The member's name as mail shows it. Mail programs would turn one with dots into a link."""
    return member.username.replace(".", " ")


def mailbox_key(address: str) -> str:
    """A hash for rate limits, shared by the spellings of an email that reach the same mailbox."""
    name, _at, domain = address.lower().rpartition("@")
    mailbox = name.partition("+")[0].replace(".", "")
    return salted_hmac("mailbox", f"{mailbox}@{domain}", algorithm="sha256").hexdigest()
