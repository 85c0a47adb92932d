"""Rate limits, counted in the cache table so that all processes share them."""

import time
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import gettext as _

from runtime.refusals import Refusal

MINUTE, HOUR, DAY = 60, 3600, 86_400


class TooFast(Refusal):
    status = 429

    def __init__(self) -> None:
        super().__init__(_("That is too many in a short time. Please try again later."))


@dataclass(frozen=True)
class RateLimit:
    """At most `count` hits by one party in each window of `seconds`."""

    name: str
    count: int
    seconds: int

    def hit(self, party: object) -> None:
        if not settings.RATE_LIMITS:
            return
        key = f"limit:{self.name}:{party}:{int(time.time() // self.seconds)}"
        hits = 1 if cache.add(key, 1, 2 * self.seconds) else cache.incr(key)
        if hits > self.count:
            raise TooFast
