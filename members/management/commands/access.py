from argparse import ArgumentParser
from typing import Any

from members.models import Access, SiteSettings
from runtime.commands import SiteCommand


class Command(SiteCommand):
    help = "Show or set who may come in."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "mode",
            nargs="?",
            choices=Access.values,
            help="open: anyone; invite: anyone reads and votes, but joining needs an invitation; "
            "private: members only",
        )

    def handle(self, *args: Any, mode: str | None, **options: Any) -> None:
        site = SiteSettings.objects.first() or SiteSettings()
        if mode:
            site.access = mode
            site.save()
        self.stdout.write(f"{site.get_access_display()}.")
