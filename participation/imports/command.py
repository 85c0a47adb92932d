"""What the commands of this app share."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from participation.imports.cells import DAY_FIRST
from participation.imports.incoming import RefusedError
from participation.imports.models import Import, UndoneError
from participation.imports.undoing import size_of, undo, votes_at_stake
from runtime.commands import SiteCommand
from tablefiles import TableError

LISTED_REFUSALS = 1000


def short_name(text: str) -> str:
    name = " ".join(text.split())
    if not 0 < len(name) <= 80 or not name.isprintable():
        raise ArgumentTypeError("a name has 1 to 80 printable characters")
    return name


def named_path(text: str) -> Path:
    """An unset shell variable would otherwise publish the whole current folder."""
    if not text:
        raise ArgumentTypeError("it is empty")
    return Path(text)


class ImportCommand(SiteCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=named_path)
        parser.add_argument("--subject", required=True, type=short_name, metavar="NAME")
        parser.add_argument("--encoding", help="of the text, if it is misread; such as cp1253")
        parser.add_argument("--dates", choices=DAY_FIRST, help="how to read 01/02/2024")

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except (TableError, RefusedError) as error:
            raise CommandError(f"{error} Nothing was imported.") from error
        except UndoneError as error:
            raise CommandError("The import was undone while it ran.") from error

    def tell(self, notes: Sequence[str], refusals: Sequence[object]) -> None:
        for note in notes:
            self.stdout.write(note)
        for refusal in refusals[:LISTED_REFUSALS]:
            self.stdout.write(f"Refused {refusal}")
        if len(refusals) > LISTED_REFUSALS:
            self.stdout.write(f"... and {len(refusals) - LISTED_REFUSALS:,} more.")

    def offer_undo(self, record: Import) -> None:
        if record.pk:
            self.stdout.write(f"To take it back: myfreddy undo_import {record.pk}")


class UndoCommand(SiteCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--with-votes", action="store_true", help="delete items even if they have votes"
        )

    def undo(self, records: Sequence[Import], *, with_votes: bool) -> None:
        if not with_votes and (votes := sum(map(votes_at_stake, records))):
            raise CommandError(
                f"Votes on these items would be lost for good ({votes:,} of them). "
                "To go ahead, add --with-votes."
            )
        for record in records:
            size, subject = size_of(record), record.subject.name
            with self.progress(range(size), "Removing") as bar:
                undo(record, bar.update)
            self.stdout.write(f"Removed {size:,} {record.unit} from {subject}.")
