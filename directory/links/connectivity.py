"""Keeps an outage of this server's own network from marking links as dead.

A host that does not respond counts as a failure only once another host has responded since.
"""

import random
import time
from collections.abc import Iterator

from directory.links.spider.fetching import NoResponseError
from directory.links.spider.politeness import PoliteFetcher
from directory.links.spider.scheduler import CrawlRequest, Result, read_all
from directory.models import Link

MOST_UNCONFIRMED = 200
PROBES = 3
PROBE_CANDIDATES = 100


class OfflineError(Exception):
    """No host responds, so nothing was learned about the link."""


Fetched = tuple[CrawlRequest, Result]
# None means that there is no result yet, and lets the caller stop.
Confirmed = Fetched | tuple[CrawlRequest, OfflineError] | None


def confirm_failures(
    fetcher: PoliteFetcher, results: Iterator[Fetched | None]
) -> Iterator[Confirmed]:
    """Pass results on, but delay each NoResponseError until the network is known to be up."""
    unconfirmed: list[Fetched] = []
    failed_at = 0.0
    for fetched in results:
        if fetched and isinstance(fetched[1], NoResponseError):
            unconfirmed.append(fetched)
            failed_at = time.monotonic()
            yield None
        else:
            yield fetched
        if fetcher.last_response_at > failed_at or len(unconfirmed) >= MOST_UNCONFIRMED:
            yield from _confirm(fetcher, unconfirmed, failed_at)
            unconfirmed = []
    yield from _confirm(fetcher, unconfirmed, failed_at)


def _confirm(
    fetcher: PoliteFetcher, failures: list[Fetched], failed_at: float
) -> Iterator[Confirmed]:
    """Yield the failures if any host responds after them, and otherwise an OfflineError each."""
    if failures and fetcher.last_response_at <= failed_at:
        yield from (None for _ in read_all(fetcher, iter(_probes()), PROBES))
    if fetcher.last_response_at > failed_at:
        yield from failures
    else:
        offline = OfflineError("no host answers, so this server may be offline")
        yield from ((request, offline) for request, _ in failures)


def _probes() -> list[CrawlRequest]:
    """A few links that worked lately, to test the network with."""
    alive = Link.objects.listed().filter(checked__isnull=False, trouble=None).order_by("-checked")
    requests = list(map(CrawlRequest._make, alive.values_list("pk", "url")[:PROBE_CANDIDATES]))
    return random.sample(requests, min(PROBES, len(requests)))
