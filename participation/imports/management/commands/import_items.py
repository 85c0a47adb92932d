from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from participation.imports.authors import named_author
from participation.imports.cells import DAY_FIRST, read_name
from participation.imports.command import ImportCommand, short_name
from participation.imports.incoming import Contents, ReadingOptions
from participation.imports.models import Import, ImportType
from participation.imports.outcomes import write_report
from participation.imports.reading import open_contents
from participation.imports.running import run_import, steps_in, would_expose
from participation.imports.subjects import subject_for


class Command(ImportCommand):
    help = "Import items from a chat's export, a table, a fortune file, a folder or a ZIP file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--language",
            choices=[code for code, _ in settings.LANGUAGES],
            help="of a new subject; by default, told from its letters",
        )
        parser.add_argument(
            "--report", type=Path, metavar="FILE", help="write what became of each row, as CSV"
        )
        parser.add_argument(
            "--uploader", type=short_name, metavar="NAME", help="of the items that name none"
        )
        parser.add_argument("--texts", action="store_true", help="also import a chat's texts")
        parser.add_argument(
            "--public", action="store_true", help="import a chat although strangers can read it"
        )

    def handle(self, *args: Any, path: Path, **options: Any) -> None:
        reading = ReadingOptions(
            options["encoding"], DAY_FIRST.get(options["dates"]), options["texts"]
        )
        with open_contents(path, reading) as contents:
            if would_expose(contents) and not options["public"]:
                raise CommandError(
                    "This is a chat, and strangers can read this site. Nothing was imported. "
                    "Run `myfreddy access private` first, or add --public to publish the chat."
                )
            if contents.other_texts:
                contents.notes.append(f"Texts, which --texts imports: {contents.other_texts:,}.")
            if not steps_in(contents):
                raise CommandError("\n".join([f"{path} holds no items.", *contents.notes]))
            if uploader := named_author(options["uploader"] or ""):
                contents.items = [replace(i, author=i.author or uploader) for i in contents.items]
            self._import(contents, path, **options)

    def _import(self, contents: Contents, path: Path, report: Path | None, **options: Any) -> None:
        subject = subject_for(options["subject"], options["language"], contents.items)
        if report:
            _check_report(report, path)
        record = Import(kind=ImportType.ITEMS, name=read_name(path))
        with self.progress(range(steps_in(contents)), "Importing") as bar:
            result = run_import(contents, subject, record, bar.update, wait_for_words=bool(report))
        self.tell(result.notes, result.refusals)
        if report:
            with report.open("w", encoding="utf-8", newline="") as file:
                write_report(file, result.outcomes)
        if len(result.refusals) == steps_in(contents):
            raise CommandError("Nothing could be imported.")
        self.stdout.write(result.summary)
        self.offer_undo(record)


def _check_report(report: Path, source: Path) -> None:
    if report.exists() and report.samefile(source):
        raise CommandError("The report would overwrite the file that is being imported.")
    try:
        report.open("a").close()
    except OSError as error:
        raise CommandError(f"Cannot write the report to {report}: {error.strerror}.") from error
