from argparse import ArgumentParser
from typing import Any

import segno
from django.conf import settings
from django.core.management import CommandError

from members.models import Member
from members.unclaimed import username_for
from participation.invitations.forms import InvitationForm
from participation.invitations.inviting import DEFAULT_DAYS, DEFAULT_USES, invite
from runtime.commands import SiteCommand

LOCAL_URL = "http://127.0.0.1:8000"


class Command(SiteCommand):
    help = "Print an invitation link."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--uses", type=int, default=DEFAULT_USES, help="how many people (%(default)s)"
        )
        parser.add_argument(
            "--days", type=int, default=DEFAULT_DAYS, help="for how long (%(default)s)"
        )
        parser.add_argument(
            "--for",
            dest="name",
            help="an imported author, whose name and posts it hands to one person",
        )

    def handle(self, *args: Any, uses: int, days: int, name: str | None, **options: Any) -> None:
        for option, errors in InvitationForm({"uses": uses, "days": days}).errors.items():
            raise CommandError(f"--{option}: {errors[0]}")
        author = None if name is None else _unclaimed(name)
        invitation = invite(None, uses=uses, days=days, author=author)
        link = (settings.SITE_URL or LOCAL_URL) + invitation.get_absolute_url()
        if self.stdout.isatty():
            segno.make_qr(link).terminal(compact=True)
        self.stdout.write(link)
        note = f"Uses: {invitation.max_uses}. Expires: {invitation.expires:%Y-%m-%d %H:%M} UTC."
        if not settings.SITE_URL:
            note += f" MYFREDDY_URL is not set, so replace {LOCAL_URL} if the site is elsewhere."
        self.stderr.write(note, style_func=str)


def _unclaimed(name: str) -> Member:
    authors = Member.objects.filter(is_unclaimed=True, is_active=True)
    if author := Member.objects.named(name).filter(pk__in=authors).first():
        return author
    # Two names in a chat can give the same name here, so the operator has to choose.
    alike = authors.filter(username__istartswith=username_for(name)).order_by("username")[:10]
    names = ", ".join(author.username for author in alike)
    hint = f"Did you mean {names}?" if names else "The admin lists them under Imported authors."
    raise CommandError(f"No unclaimed author is named {name[:60]!r}. {hint}")
