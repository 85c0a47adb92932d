from argparse import ArgumentParser
from typing import Any

from participation.imports.command import UndoCommand
from participation.imports.models import Import, ImportType
from participation.imports.starter_pack import load_starter_pack


class Command(UndoCommand):
    help = "Load or remove the jokes, sayings and pictures that come with the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["load", "remove"])
        super().add_arguments(parser)

    def handle(self, *args: Any, action: str, with_votes: bool, **options: Any) -> None:
        if action == "load":
            self.stdout.write(f"Added {load_starter_pack()} items.")
        elif records := list(Import.objects.filter(kind=ImportType.STARTER_PACK)):
            self.undo(records, with_votes=with_votes)
        else:
            self.stdout.write("The starter pack is not loaded.")
