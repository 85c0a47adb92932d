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
    """At most `count` hits by one client in each window of `seconds`."""

    name: str
    count: int
    seconds: int

    def hit(self, client: object) -> None:
        if not settings.RATE_LIMITS:
            return
        key = self._key(client)
        hits = 1 if cache.add(key, 1, 2 * self.seconds) else cache.incr(key)
        if hits > self.count:
            raise TooFast

    def check(self, client: object) -> None:
        """Refuse if the limit is used up, without counting. It is for limits on failures."""
        if settings.RATE_LIMITS and cache.get(self._key(client), 0) >= self.count:
            raise TooFast

    def _key(self, client: object) -> str:
        return f"limit:{self.name}:{client}:{int(time.time() // self.seconds)}"
