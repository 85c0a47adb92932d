"""Telling a host that is gone from an outage of this server's own network."""

import random
import time
from collections.abc import Iterator

from directory.links.spider.fetching import SilenceError
from directory.links.spider.politeness import PoliteFetcher
from directory.links.spider.swarm import Errand, Result, read_all
from directory.models import Link

MOST_HELD = 200
WITNESSES = 3
RECENTLY_READ = 100

Step = tuple[Errand, Result] | None


class OfflineError(Exception):
    """No host answers, so this visit says nothing about its link."""


def vouched(
    fetcher: PoliteFetcher, steps: Iterator[Step]
) -> Iterator[Step | tuple[Errand, OfflineError]]:
    """Hold each silence back until some other host has answered, if need be one that is asked."""
    held: list[tuple[Errand, Result]] = []
    since = 0.0
    for step in steps:
        if step and isinstance(step[1], SilenceError):
            held.append(step)
            since = time.monotonic()
            yield None
        else:
            yield step
        if fetcher.last_answer > since or len(held) >= MOST_HELD:
            yield from _release(fetcher, held, since)
            held = []
    yield from _release(fetcher, held, since)


def _release(
    fetcher: PoliteFetcher, held: list[tuple[Errand, Result]], since: float
) -> Iterator[Step | tuple[Errand, OfflineError]]:
    if held and fetcher.last_answer <= since:
        yield from (None for _ in read_all(fetcher, iter(_witnesses()), WITNESSES))
    if fetcher.last_answer > since:
        yield from held
    else:
        offline = OfflineError("no host answers, so this server may be offline")
        yield from ((errand, offline) for errand, _ in held)


def _witnesses() -> list[Errand]:
    alive = Link.objects.listed().filter(checked__isnull=False, trouble=None).order_by("-checked")
    errands = list(map(Errand._make, alive.values_list("pk", "address")[:RECENTLY_READ]))
    return random.sample(errands, min(WITNESSES, len(errands)))
