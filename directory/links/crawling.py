"""A crawl: the links that are due, then the pages that they lead to, level by level."""

import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db import transaction
from django.db.models import QuerySet

from directory.counts import count_links
from directory.links.checking import VisitOutcome, due_links, record_visit
from directory.links.connectivity import OfflineError, confirm_failures
from directory.links.frontier import due_finds, queue_finds, record_find
from directory.links.models import CrawlSettings
from directory.links.spider.pages import Page
from directory.links.spider.politeness import PoliteFetcher
from directory.links.spider.scheduler import CrawlRequest, Result, read_all
from directory.models import LABELS
from runtime import revisions

LEASE = "crawl"
LEASE_SECONDS = 10
CHUNK = 500


class AlreadyCrawlingError(Exception):
    """Only one crawl may run, or together they would exceed each host's request rate."""


class Visit(NamedTuple):
    url: str
    outcome: VisitOutcome
    reason: str


@dataclass(frozen=True)
class Crawl:
    settings: CrawlSettings
    threads: int = 16
    timeout: float = 30
    allow_private: bool = False

    def visits(self, keep_going: Callable[[], bool]) -> Generator[Visit, None, None]:
        """Each visit is stored before it is yielded, so the crawl may be dropped at any point."""
        fetcher = PoliteFetcher(
            delay=self.settings.delay, timeout=self.timeout, allow_private=self.allow_private
        )
        outcomes = set()
        with _lease() as renew:
            try:
                for visit in self._walk(fetcher):
                    renew()
                    if visit:
                        outcomes.add(visit.outcome)
                        yield visit
                    if not keep_going():
                        return
            finally:
                fetcher.stop()
                if outcomes - {VisitOutcome.FAILED, VisitOutcome.SKIPPED}:
                    count_links.later()
                    with transaction.atomic():
                        revisions.advance(LABELS)

    def _walk(self, fetcher: PoliteFetcher) -> Iterator[Visit | None]:
        recheck_after = timedelta(days=self.settings.recheck_days)
        links = due_links(recheck_after, allow_private=self.allow_private)
        yield from self._visit(fetcher, links, record_visit)
        for depth in range(1, self.settings.depth + 1):
            yield from self._visit(fetcher, due_finds(depth), record_find)

    def _visit(
        self,
        fetcher: PoliteFetcher,
        due: QuerySet[Any],
        record: Callable[[int, Result], VisitOutcome],
    ) -> Iterator[Visit | None]:
        for done in confirm_failures(fetcher, read_all(fetcher, _requests(due), self.threads)):
            if done is None:
                yield None
                continue
            request, result = done
            if isinstance(result, OfflineError):  # Nothing is stored, so it stays due.
                yield Visit(request.url, VisitOutcome.SKIPPED, str(result))
                continue
            if isinstance(result, Page) and self.settings.depth:
                queue_finds(request.url, result, self.settings.depth)
            reason = "" if isinstance(result, Page) else str(result)
            yield Visit(request.url, record(request.id, result), reason)


def _requests(due: QuerySet[Any]) -> Iterator[CrawlRequest]:
    ids = list(due.values_list("pk", flat=True))
    for start in range(0, len(ids), CHUNK):
        rows = due.filter(pk__in=ids[start : start + CHUNK]).values_list("pk", "url")
        yield from map(CrawlRequest._make, rows)


@contextmanager
def _lease() -> Iterator[Callable[[], None]]:
    """Hold the crawl lock. Waits long enough for that of a killed crawl to expire."""
    renewed = asked = time.monotonic()
    while not cache.add(LEASE, True, LEASE_SECONDS):
        if time.monotonic() > asked + LEASE_SECONDS:
            raise AlreadyCrawlingError
        time.sleep(LEASE_SECONDS / 10)

    def renew() -> None:
        nonlocal renewed
        if time.monotonic() > renewed + LEASE_SECONDS / 5:
            cache.set(LEASE, True, LEASE_SECONDS)
            renewed = time.monotonic()

    try:
        yield renew
    finally:
        cache.delete(LEASE)
