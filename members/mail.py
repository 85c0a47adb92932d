from django.conf import settings
from django.template.loader import render_to_string

from members.jobs import deliver
from members.models import SiteSettings


def send_later(address: str, template: str, **context: object) -> None:
    """Have the worker send a text template, whose first line is the subject."""
    if not settings.MAIL_CONFIGURED:
        return
    site_name = " ".join(SiteSettings.current().name.split())
    letter = render_to_string(template, {"site_name": site_name, **context})
    subject, _, body = letter.strip().partition("\n")
    deliver.later(address, subject, body.strip())
