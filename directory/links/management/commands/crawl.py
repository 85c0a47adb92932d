from argparse import ArgumentParser
from collections import Counter
from copy import copy
from math import isnan
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError

from directory.classifier import current_tree
from directory.classifying import NEW, Outcome, file_by_machine
from directory.counts import count_links
from directory.links.checking import VisitOutcome
from directory.links.crawling import AlreadyCrawlingError, Crawl
from directory.links.models import CrawlSettings
from directory.training import update_classifier, why_it_cannot_file
from runtime.commands import SiteCommand

SETTINGS = {"depth": int, "delay": float, "recheck_days": float}
MOST_THREADS = 64
LONGEST_TIMEOUT = 600


class Command(SiteCommand):
    help = "Read the listed pages that are due, file them, and hide dead links."

    def add_arguments(self, parser: ArgumentParser) -> None:
        for name, kind in SETTINGS.items():
            meaning = getattr(CrawlSettings, name).field.help_text
            parser.add_argument(_flag(name), type=kind, help=f"{meaning} Default: as in the admin.")
        parser.add_argument("--limit", type=int, help="Stop after so many pages.")
        parser.add_argument("--threads", type=int, default=Crawl.threads, help="Hosts at once.")
        parser.add_argument(
            "--timeout", type=float, default=Crawl.timeout, help="Seconds for one page in all."
        )
        parser.add_argument(
            "--allow-private", action="store_true", help="Read private and local addresses too."
        )

    def handle(self, limit: int | None, threads: int, timeout: float, **options: Any) -> None:
        if limit is not None and limit < 1:
            raise CommandError("--limit must be 1 or more.")
        if not 1 <= threads <= MOST_THREADS:
            raise CommandError(f"--threads must be from 1 to {MOST_THREADS}.")
        if not 0 < timeout <= LONGEST_TIMEOUT:
            raise CommandError(f"--timeout must be above 0 and at most {LONGEST_TIMEOUT}.")
        crawl = Crawl(_settings(options), threads, timeout, options["allow_private"])
        outcomes: Counter[VisitOutcome] = Counter()
        visits = crawl.visits(lambda: outcomes.total() != limit)
        try:
            for url, outcome, reason in self.progress(visits, "Crawling"):
                outcomes[outcome] += 1
                if outcome is not VisitOutcome.READ:
                    self.stdout.write(f"{url} {outcome}{reason and ': '}{reason}")
        except AlreadyCrawlingError as error:
            raise CommandError(
                "Another crawl is under way, by command or by the worker."
            ) from error
        except KeyboardInterrupt:
            self._sum_up(outcomes)
            raise CommandError("Stopped. Run crawl again to go on from here.") from None
        finally:
            visits.close()
        if outcomes:
            self._sum_up(outcomes)
            self._file()
        else:
            self.stdout.write("No link is due. With --recheck-days 0, all are.")

    def _sum_up(self, outcomes: Counter[VisitOutcome]) -> None:
        counts = ", ".join(f"{outcomes[each]:,} {each}" for each in VisitOutcome if outcomes[each])
        self.stdout.write(f"Pages: {counts or 'none'}.")

    def _file(self) -> None:
        update_classifier()
        for filing, count in file_by_machine(NEW).most_common():
            self.stdout.write(f"{count:,} {filing.value}.")
            if filing is Outcome.UNTRAINED:
                with current_tree() as tree:
                    self.stdout.write(why_it_cannot_file(tree))
        count_links()


def _settings(options: dict[str, Any]) -> CrawlSettings:
    """The admin's, overruled for this run by the options."""
    settings = copy(CrawlSettings.current())
    for name in SETTINGS:
        if (value := options[name]) is None:
            continue
        if isnan(value):  # No validator objects to it.
            raise CommandError(f"{_flag(name)} must be a number.")
        try:
            setattr(settings, name, getattr(CrawlSettings, name).field.clean(value, settings))
        except ValidationError as error:
            raise CommandError(f"{_flag(name)}: {error.messages[0]}") from error
    return settings


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"
