from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from directory.links.importing import ImportResult, ImportStatus, import_links, link_ids
from directory.links.reading.formats import read_records
from directory.links.reading.spool import Spool
from directory.models import Topic
from directory.topics import DEEPEST
from runtime.commands import SiteCommand
from tablefiles import TableError, write_table

MOST_PRINTED = 100


class Command(SiteCommand):
    help = "Import links from a DMOZ dump, a browser's bookmark export or a table."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="it may be gzipped")
        parser.add_argument(
            "--levels", type=int, default=DEEPEST, help="fold deeper topics into their ancestors"
        )
        parser.add_argument("--report", type=Path, help="write what became of each link, as CSV")
        parser.add_argument("--encoding", help="the file's, if it is misread")
        parser.add_argument(
            "--salvage", action="store_true", help="import a broken file as far as it can be read"
        )

    def handle(self, file: Path, levels: int, report: Path | None, **options: Any) -> None:
        if levels < 1:
            raise CommandError("--levels must be 1 or more.")
        if report and report.exists() and file.exists() and report.samefile(file):
            raise CommandError("The report would overwrite the file that is being imported.")
        self.statuses: Counter[ImportStatus] = Counter()
        topics_before = Topic.objects.count()
        with ExitStack() as files:
            # The system's temporary folder is often kept in memory.
            spool = Spool(files.enter_context(TemporaryFile(dir=settings.DATA_FOLDER)))
            self._read(file, spool, options["encoding"], options["salvage"])
            batches = import_links(self.progress(spool, "Listing"), levels)
            if report:
                table = files.enter_context(report.open("w", encoding="utf-8", newline=""))
                write_table(table, ("source_id", "id", "status", "detail"), self._rows(batches))
            else:
                for results in batches:
                    self._tell(results)
        self._sum_up(Topic.objects.count() - topics_before)

    def _read(self, file: Path, spool: Spool, encoding: str | None, salvage: bool) -> None:
        notes: list[str] = []
        try:
            spool.fill(self.progress(read_records(file, encoding, notes), "Reading"))
        except TableError as error:
            if not spool:
                raise CommandError(error) from error
            if not salvage:
                advice = "Nothing was imported; --salvage imports what comes before the fault."
                raise CommandError(f"{error} {advice}") from error
            notes.append(f"{error} Only what comes before is imported.")
        if not spool:
            raise CommandError(f"{file.name} holds no links.")
        for note in notes:
            self.stdout.write(note)

    def _rows(
        self, batches: Iterable[list[ImportResult]]
    ) -> Iterator[tuple[int, int | str, str, str]]:
        for results in batches:
            self._tell(results)
            ids = link_ids([result.key for result in results if result.key])
            for line, key, status, detail in results:
                reported = ImportStatus.KNOWN if status is ImportStatus.REPEATED else status
                yield line, ids.get(key or 0, ""), reported.value, detail

    def _tell(self, results: list[ImportResult]) -> None:
        for line, _, status, detail in results:
            self.statuses[status] += 1
            if detail and self.statuses[status] <= MOST_PRINTED:
                self.stdout.write(f"line {line}: {status}: {detail}")
            elif detail and self.statuses[status] == MOST_PRINTED + 1:
                self.stdout.write(f"{status}: there are more, and --report lists them all.")

    def _sum_up(self, new_topics: int) -> None:
        added, known, repeated, refused, private = (
            self.statuses[status] for status in ImportStatus
        )
        if refused and not (added or known or private or new_topics):
            raise CommandError("Nothing was imported: every link was refused.")
        self.stdout.write(
            f"Links: {added:,} added, {known:,} there already, {repeated:,} repeated, "
            f"{refused:,} refused. Topics: {new_topics:,} added."
        )
        if private:
            self.stdout.write(f"Private bookmarks, left out: {private:,}.")
