from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from participation.imports.cells import DAY_FIRST, Scale, read_name, read_number
from participation.imports.command import ImportCommand, short_name
from participation.imports.models import Import, ImportType
from participation.imports.subjects import find_subject
from participation.imports.vote_files import read_votes
from participation.imports.votes import import_votes, item_finder


class Command(ImportCommand):
    help = "Import votes from a table with the columns visitor, item, vote and optionally time."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--scale", nargs=2, metavar=("LOW", "HIGH"), help="the worst and the best vote"
        )
        parser.add_argument(
            "--items-from", type=int, metavar="IMPORT", help="whose ids count, if imports share ids"
        )
        parser.add_argument(
            "--community", type=short_name, help="the same name for subjects that share visitors"
        )

    def handle(self, *args: Any, path: Path, **options: Any) -> None:
        subject = find_subject(options["subject"])
        if subject is None:
            raise CommandError(f"There is no subject {options['subject']!r}. Import items first.")
        items_from = options["items_from"]
        if items_from is not None and not subject.imports.filter(pk=items_from).exists():
            raise CommandError(f"{subject} has no import {items_from}. undo_import lists them.")
        file = read_votes(
            path,
            item_finder(subject, items_from),
            scale=_scale(*options["scale"]) if options["scale"] else None,
            day_first=DAY_FIRST.get(options["dates"]),
            encoding=options["encoding"],
            progress=lambda rows: self.progress(rows, "Reading"),
        )
        self.tell(file.notes, file.bad_rows)
        if not len(file.votes):
            raise CommandError("The file has no vote that can be imported.")
        record = Import(kind=ImportType.VOTES, name=read_name(path), subject=subject)
        with self.progress(range(len(file.votes)), "Storing") as bar:
            counts = import_votes(file, record, options["community"], bar.update)
        self.stdout.write(
            f"Votes in {subject}: {counts.added:,} added, {counts.already_there:,} there already, "
            f"{counts.repeated:,} replaced by a later one, {len(file.bad_rows):,} refused."
        )
        self.offer_undo(record)


def _scale(low: object, high: object) -> Scale:
    try:
        scale = Scale(read_number(str(low)), read_number(str(high)))
    except ValueError as error:
        raise CommandError(f"--scale: {error}.") from error
    if scale.low == scale.high:
        raise CommandError("--scale needs two different numbers.")
    return scale
