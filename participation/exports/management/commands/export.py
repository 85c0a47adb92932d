from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from participation.exports.writing import export
from participation.imports.subjects import find_subject
from runtime.commands import SiteCommand


class Command(SiteCommand):
    help = "Write items, votes and topics for research, without saying who voted."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help="a new or empty folder")
        parser.add_argument("--subject", help="only this one")
        parser.add_argument("--no-media", action="store_true", help="copy no picture or recording")

    def handle(self, *args: Any, folder: Path, subject: str | None, **options: Any) -> None:
        only = None if subject is None else find_subject(subject)
        if subject is not None and only is None:
            raise CommandError(f"There is no subject {subject!r}.")
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise CommandError(f"{folder} is not an empty folder. Name a new one.")
        folder.mkdir(parents=True, exist_ok=True)
        contents = export(
            folder,
            only,
            with_media=not options["no_media"],
            progress=lambda visitors: self.progress(visitors, "Visitors"),
        )
        self.stdout.write(
            f"Wrote {len(contents.item_ids):,} items and {contents.votes:,} votes by "
            f"{contents.visitors:,} visitors. Read {folder / 'README.md'} before you share them."
        )
