from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from participation.imports.command import UndoCommand
from participation.imports.models import Import, ImportType
from participation.imports.undoing import size_of


class Command(UndoCommand):
    help = "List the imports of items and votes, or take one back."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("number", nargs="?", type=int, help="leave it out to list the imports")
        super().add_arguments(parser)

    def handle(self, *args: Any, number: int | None, with_votes: bool, **options: Any) -> None:
        if number is None:
            self._list()
        elif record := Import.objects.filter(pk=number).first():
            self.undo([record], with_votes=with_votes)
        else:
            raise CommandError(f"There is no import {number}. Without a number, this lists them.")

    def _list(self) -> None:
        records = Import.objects.select_related("subject").order_by("pk")
        for record in records:
            source = "the starter pack" if record.kind == ImportType.STARTER_PACK else record.name
            self.stdout.write(
                f"{record.pk:>4}  {record.created:%Y-%m-%d %H:%M} UTC  "
                f"{size_of(record):>9,} {record.unit} in {record.subject} from {source}"
            )
        if not records:
            self.stdout.write("Nothing has been imported.")
