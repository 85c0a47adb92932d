"""Fetches from many hosts in parallel, one page per host at a time."""

import logging
import threading
from collections import deque
from collections.abc import Iterator
from itertools import islice
from queue import Empty, SimpleQueue
from typing import NamedTuple

from directory.links.spider.fetching import FailedError, SkippedError
from directory.links.spider.pages import Page
from directory.links.spider.politeness import PoliteFetcher, host_name

LOOK_AHEAD = 10_000
HEARTBEAT_SECONDS = 1

Result = Page | FailedError | SkippedError

logger = logging.getLogger(__name__)


class CrawlRequest(NamedTuple):
    id: int
    url: str


def read_all(
    fetcher: PoliteFetcher, requests: Iterator[CrawlRequest], threads: int
) -> Iterator[tuple[CrawlRequest, Result] | None]:
    """Yield results as they come, and None each idle second so that the caller can stop."""
    waiting: dict[str, deque[CrawlRequest]] = {}
    idle_hosts: deque[str] = deque()
    results: SimpleQueue[tuple[str, CrawlRequest, Result]] = SimpleQueue()
    running = queued = 0

    def run(host: str, request: CrawlRequest) -> None:
        results.put((host, request, _read(fetcher, request.url)))

    while True:
        for request in islice(requests, LOOK_AHEAD - queued):
            if (host := host_name(request.url)) not in waiting:
                idle_hosts.append(host)
            waiting.setdefault(host, deque()).append(request)
            queued += 1
        while idle_hosts and running < threads:
            host = idle_hosts.popleft()
            # A pool would make a stopped process wait for its slowest page.
            threading.Thread(target=run, args=(host, waiting[host].popleft()), daemon=True).start()
            running, queued = running + 1, queued - 1
        if not running:
            return
        try:
            host, request, result = results.get(timeout=HEARTBEAT_SECONDS)
        except Empty:
            yield None
            continue
        running -= 1
        if waiting[host]:
            idle_hosts.append(host)
        else:
            del waiting[host]
        yield request, result


def _read(fetcher: PoliteFetcher, url: str) -> Result:
    try:
        return fetcher.read(url)
    except (FailedError, SkippedError) as error:
        return error
    except Exception:  # One strange page must not end the crawl, nor leave it waiting for ever.
        logger.exception("Could not read %s", url)
        return SkippedError("could not be understood")
