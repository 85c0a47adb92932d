"""Fetches pages politely: it obeys robots.txt and sends a host one request at a time."""

import threading
import time
from dataclasses import dataclass, field
from functools import lru_cache
from urllib.parse import quote, urljoin

from protego import Protego
from urllib3.util import Url

from directory.links.spider.fetching import (
    AGENT,
    FailedError,
    Reply,
    SilenceError,
    SkippedError,
    fetch,
    split,
)
from directory.links.spider.pages import Page, read_page

MOST_REDIRECTS = 5
LONGEST_DELAY = 120
ROBOTS_SECONDS = 3600
REMEMBERED_HOSTS = 2000
REDIRECTS = {301, 302, 303, 307, 308}
TOO_MANY_REQUESTS = 429
# The server is there, and has turned the spider away.
UNWELCOME = {401, 402, 403, 405, 406, TOO_MANY_REQUESTS, 451}


@dataclass
class Host:
    delay: float
    turn: threading.Lock = field(default_factory=threading.Lock)
    last_request: float = float("-inf")
    robots: dict[str, tuple[float, Protego]] = field(default_factory=dict)


class PoliteFetcher:
    """Threads share one, and so share what it knows of each host."""

    def __init__(self, *, delay: float, timeout: float, allow_private: bool) -> None:
        self.last_answer = float("-inf")  # From any host.
        self._timeout, self._allow_private = timeout, allow_private
        self._hosts = lru_cache(REMEMBERED_HOSTS)(lambda name: Host(delay))
        self._hosts_lock = threading.Lock()
        self._left = threading.Event()

    def read(self, address: str) -> Page:
        """Raises FailedError or SkippedError."""
        started = time.monotonic()
        try:
            address, reply = self._follow(address, ask_robots=True)
        except SilenceError as error:
            if self.last_answer > started:
                raise FailedError(str(error)) from error
            raise
        if reply.status in UNWELCOME:
            raise SkippedError(f"turned away with status {reply.status}")
        if reply.status in REDIRECTS:
            raise FailedError("its redirects lead nowhere")
        if not 200 <= reply.status < 300:
            raise FailedError(f"status {reply.status}")
        return read_page(address, reply)

    def leave(self) -> None:
        """No request starts after this."""
        self._left.set()

    def _follow(self, address: str, *, ask_robots: bool) -> tuple[str, Reply]:
        seconds_left = self._timeout
        for _ in range(MOST_REDIRECTS + 1):
            url = split(address)
            if ask_robots:
                self._ask_robots(url)
            reply, seconds = self._take_turn(url, seconds_left)
            seconds_left -= seconds
            if reply.status not in REDIRECTS or "Location" not in reply.headers:
                break
            address = _redirected(address, reply.headers["Location"])
        return address, reply

    def _take_turn(self, url: Url, seconds: float) -> tuple[Reply, float]:
        """The reply, and how long it took once the wait was over."""
        host = self._host(url)
        with host.turn:
            if self._left.wait(max(0, host.last_request + host.delay - time.monotonic())):
                raise SkippedError("the crawl was stopped")
            started = time.monotonic()
            try:
                reply = fetch(url, seconds, allow_private=self._allow_private)
            finally:
                host.last_request = time.monotonic()
            self.last_answer = host.last_request
            if reply.status in (TOO_MANY_REQUESTS, 503):
                asked = reply.headers.get("Retry-After", "")
                pause = float(asked) if asked.isdecimal() else 2 * host.delay
                host.delay = max(host.delay, min(pause, LONGEST_DELAY))
            return reply, host.last_request - started

    def _ask_robots(self, url: Url) -> None:
        host, origin = self._host(url), f"{url.scheme}://{url.netloc}"
        expires, robots = host.robots.get(origin, (0, None))
        if robots is None or expires < time.monotonic():
            robots = self._read_robots(origin)
            host.robots[origin] = time.monotonic() + ROBOTS_SECONDS, robots
        if not robots.can_fetch(url.url, AGENT):
            raise SkippedError("robots.txt forbids it, or cannot be read just now")
        delay = robots.crawl_delay(AGENT) or 0
        if delay > LONGEST_DELAY:
            raise SkippedError(f"robots.txt asks for over {LONGEST_DELAY} seconds between pages")
        host.delay = max(host.delay, delay)

    def _read_robots(self, origin: str) -> Protego:
        """As RFC 9309 has it: a missing file allows everything, and a server's error nothing."""
        _, reply = self._follow(f"{origin}/robots.txt", ask_robots=False)
        if reply.status >= 500 or reply.status == TOO_MANY_REQUESTS:
            return Protego.parse("User-agent: *\nDisallow: /")
        return Protego.parse(reply.body.decode("utf-8-sig", "replace"))

    def _host(self, url: Url) -> Host:
        with self._hosts_lock:
            return self._hosts(host_name(url.url))


def host_name(address: str) -> str:
    try:
        return (split(address).host or "").removeprefix("www.").rstrip(".")
    except (FailedError, SkippedError):
        return ""


def _redirected(address: str, location: str) -> str:
    """Headers arrive as Latin-1, though servers put raw UTF-8 in this one."""
    try:
        return urljoin(address, quote(location, safe="%/:?#[]@!$&'()*+,;=", encoding="latin-1"))
    except ValueError as error:
        raise FailedError("redirects to something that is not an address") from error
