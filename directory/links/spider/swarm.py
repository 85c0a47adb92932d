"""Many hosts at once, and one page of each at a time, so a slow host holds up only itself."""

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


class Errand(NamedTuple):
    id: int
    address: str


def read_all(
    fetcher: PoliteFetcher, errands: Iterator[Errand], threads: int
) -> Iterator[tuple[Errand, Result] | None]:
    """Each result as it comes, and None for each second without one, so the caller can stop."""
    waiting: dict[str, deque[Errand]] = {}
    idle_hosts: deque[str] = deque()
    results: SimpleQueue[tuple[str, Errand, Result]] = SimpleQueue()
    running = queued = 0

    def run(host: str, errand: Errand) -> None:
        results.put((host, errand, _read(fetcher, errand.address)))

    while True:
        for errand in islice(errands, LOOK_AHEAD - queued):
            if (host := host_name(errand.address)) not in waiting:
                idle_hosts.append(host)
            waiting.setdefault(host, deque()).append(errand)
            queued += 1
        while idle_hosts and running < threads:
            host = idle_hosts.popleft()
            # A pool would make a stopped process wait for its slowest page.
            threading.Thread(target=run, args=(host, waiting[host].popleft()), daemon=True).start()
            running, queued = running + 1, queued - 1
        if not running:
            return
        try:
            host, errand, result = results.get(timeout=HEARTBEAT_SECONDS)
        except Empty:
            yield None
            continue
        running -= 1
        if waiting[host]:
            idle_hosts.append(host)
        else:
            del waiting[host]
        yield errand, result


def _read(fetcher: PoliteFetcher, address: str) -> Result:
    try:
        return fetcher.read(address)
    except (FailedError, SkippedError) as error:
        return error
    except Exception:  # One strange page must not end the crawl, nor leave it waiting for ever.
        logger.exception("Could not read %s", address)
        return SkippedError("could not be understood")
