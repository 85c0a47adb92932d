import re
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from content.models import Subject
from participation.imports.cells import read_name
from participation.imports.command import ImportCommand
from participation.imports.entries import Entry, read_entries
from participation.imports.items import ItemImport, mark_reposts
from participation.imports.models import Import
from participation.imports.outcomes import Fate, Outcome, write_report
from participation.imports.subjects import find_subject


class Command(ImportCommand):
    help = "Import items from a table, a fortune file or a folder."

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

    def handle(self, *args: Any, path: Path, report: Path | None, **options: Any) -> None:
        notes: list[str] = []
        entries = read_entries(path, options["encoding"], notes)
        if not entries:
            raise CommandError(f"{path} holds no items.")
        subject = _subject(options["subject"], options["language"], entries)
        if report:
            _check_report(report, path)
        kinds = set(subject.kinds)
        record = Import(kind=Import.Kind.ITEMS, name=read_name(path))
        with self.progress(entries, "Importing") as bar:
            outcomes = ItemImport(subject, record).add(entries, bar.update)
        mark_reposts(outcomes)

        if kinds and (more := set(subject.kinds) - kinds):
            notes.append(f"{subject} now also accepts: {', '.join(sorted(more))}.")
        if shared := _shared_ids(outcomes):
            notes.append(
                f"Votes cannot be imported for ids that several items share: {shared[0]!r}"
                + (f" and {len(shared) - 1:,} more." if shared[1:] else ".")
            )
        self.tell(notes, [each.detail for each in outcomes if each.fate == Fate.REFUSED])
        if report:
            with report.open("w", encoding="utf-8", newline="") as file:
                write_report(file, outcomes)
        count = Counter(each.fate for each in outcomes)
        if count[Fate.REFUSED] == len(outcomes):
            raise CommandError("Nothing could be imported.")
        self.stdout.write(
            f"Items in {subject} (/s/{subject.slug}/): "
            f"{count[Fate.ADDED] + count[Fate.REPOST]:,} added "
            f"({count[Fate.REPOST]:,} of them flagged as reposts), "
            f"{count[Fate.DUPLICATE]:,} there already, {count[Fate.REFUSED]:,} refused."
        )
        self.offer_undo(record)


def _subject(name: str, language: str | None, entries: list[Entry]) -> Subject:
    subject = find_subject(name)
    if subject is None:
        return Subject(name=name, language=language or _language_of(entries), kinds=[])
    if language not in (None, subject.language):
        raise CommandError(
            f"{subject} is in {subject.get_language_display()}. Choose another --subject."
        )
    return subject


def _language_of(entries: list[Entry]) -> str:
    text = " ".join(each.draft.title + each.draft.body[:200] for each in entries[:500]).lower()
    return "el" if len(re.findall("[α-ω]", text)) > len(re.findall("[a-z]", text)) else "en"


def _shared_ids(outcomes: list[Outcome]) -> list[str]:
    pairs = {(each.entry.source_id, each.item_id) for each in outcomes if each.item_id}
    uses = Counter(source_id for source_id, _ in pairs if source_id)
    return sorted(source_id for source_id, count in uses.items() if count > 1)


def _check_report(report: Path, source: Path) -> None:
    if report.exists() and report.samefile(source):
        raise CommandError("The report would overwrite the file that is being imported.")
    try:
        report.open("a").close()
    except OSError as error:
        raise CommandError(f"Cannot write the report to {report}: {error.strerror}.") from error
