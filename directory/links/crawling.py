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
from directory.links.checking import Verdict, due_links, record_visit
from directory.links.connectivity import OfflineError, vouched
from directory.links.following import due_finds, note_finds, record_find
from directory.links.models import CrawlSettings
from directory.links.spider.pages import Page
from directory.links.spider.politeness import PoliteFetcher
from directory.links.spider.swarm import Errand, Result, read_all
from directory.models import LABELS
from runtime import revisions

LEASE = "crawl"
LEASE_SECONDS = 10
CHUNK = 500


class AlreadyCrawlingError(Exception):
    """Two crawls at once would each keep the delays, and together break them."""


class Visit(NamedTuple):
    address: str
    verdict: Verdict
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
        verdicts = set()
        with _lease() as renew:
            try:
                for visit in self._walk(fetcher):
                    renew()
                    if visit:
                        verdicts.add(visit.verdict)
                        yield visit
                    if not keep_going():
                        return
            finally:
                fetcher.leave()
                if verdicts - {Verdict.FAILED, Verdict.SKIPPED}:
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
        self, fetcher: PoliteFetcher, due: QuerySet[Any], record: Callable[[int, Result], Verdict]
    ) -> Iterator[Visit | None]:
        for done in vouched(fetcher, read_all(fetcher, _errands(due), self.threads)):
            if done is None:
                yield None
                continue
            errand, result = done
            if isinstance(result, OfflineError):  # Nothing is stored, so it stays due.
                yield Visit(errand.address, Verdict.SKIPPED, str(result))
                continue
            if isinstance(result, Page) and self.settings.depth:
                note_finds(errand.address, result, self.settings.depth)
            reason = "" if isinstance(result, Page) else str(result)
            yield Visit(errand.address, record(errand.id, result), reason)


def _errands(due: QuerySet[Any]) -> Iterator[Errand]:
    ids = list(due.values_list("pk", flat=True))
    for start in range(0, len(ids), CHUNK):
        rows = due.filter(pk__in=ids[start : start + CHUNK]).values_list("pk", "address")
        yield from map(Errand._make, rows)


@contextmanager
def _lease() -> Iterator[Callable[[], None]]:
    """The lease of a crawl that was killed runs out within the wait."""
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
