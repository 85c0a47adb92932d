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
    NoResponseError,
    Response,
    SkippedError,
    fetch,
    parse_web_url,
)
from directory.links.spider.pages import Page, read_page

MOST_REDIRECTS = 5
LONGEST_DELAY = 120
ROBOTS_SECONDS = 3600
REMEMBERED_HOSTS = 2000
REDIRECTS = {301, 302, 303, 307, 308}
TOO_MANY_REQUESTS = 429
# The server is alive, but refuses the spider.
BLOCKED = {401, 402, 403, 405, 406, TOO_MANY_REQUESTS, 451}


@dataclass
class Host:
    delay: float
    lock: threading.Lock = field(default_factory=threading.Lock)
    last_request: float = float("-inf")
    robots: dict[str, tuple[float, Protego]] = field(default_factory=dict)


class PoliteFetcher:
    """Thread-safe. It remembers each host's delay and robots.txt."""

    def __init__(self, *, delay: float, timeout: float, allow_private: bool) -> None:
        self.last_response_at = float("-inf")  # From any host.
        self._timeout, self._allow_private = timeout, allow_private
        self._hosts = lru_cache(REMEMBERED_HOSTS)(lambda name: Host(delay))
        self._hosts_lock = threading.Lock()
        self._stopped = threading.Event()

    def read(self, url: str) -> Page:
        """Raises FailedError or SkippedError."""
        started = time.monotonic()
        try:
            url, response = self._follow(url, is_robots_txt=False)
        except NoResponseError as error:
            if self.last_response_at > started:
                raise FailedError(str(error)) from error
            raise
        if response.status in BLOCKED:
            raise SkippedError(f"turned away with status {response.status}")
        if response.status in REDIRECTS:
            raise FailedError("its redirects lead nowhere")
        if not 200 <= response.status < 300:
            raise FailedError(f"status {response.status}")
        return read_page(url, response)

    def stop(self) -> None:
        """No request starts after this."""
        self._stopped.set()

    def _follow(self, url: str, *, is_robots_txt: bool) -> tuple[str, Response]:
        seconds_left = self._timeout
        for _ in range(MOST_REDIRECTS + 1):
            parsed = parse_web_url(url)
            if not is_robots_txt:
                self._check_robots(parsed)
            response, seconds = self._fetch_throttled(parsed, seconds_left, any_type=is_robots_txt)
            seconds_left -= seconds
            if response.status not in REDIRECTS or "Location" not in response.headers:
                break
            url = _redirected(url, response.headers["Location"])
        return url, response

    def _fetch_throttled(
        self, parsed: Url, seconds: float, *, any_type: bool
    ) -> tuple[Response, float]:
        """Wait for the host's delay. Return the response and how long the request itself took."""
        host = self._host(parsed)
        with host.lock:
            if self._stopped.wait(max(0, host.last_request + host.delay - time.monotonic())):
                raise SkippedError("the crawl was stopped")
            started = time.monotonic()
            try:
                response = fetch(
                    parsed, seconds, allow_private=self._allow_private, any_type=any_type
                )
            finally:
                host.last_request = time.monotonic()
            self.last_response_at = host.last_request
            if response.status in (TOO_MANY_REQUESTS, 503):
                asked = response.headers.get("Retry-After", "")
                pause = float(asked) if asked.isdecimal() else 2 * host.delay
                host.delay = max(host.delay, min(pause, LONGEST_DELAY))
            return response, host.last_request - started

    def _check_robots(self, parsed: Url) -> None:
        host, origin = self._host(parsed), f"{parsed.scheme}://{parsed.netloc}"
        expires, robots = host.robots.get(origin, (0, None))
        if robots is None or expires < time.monotonic():
            robots = self._read_robots(origin)
            host.robots[origin] = time.monotonic() + ROBOTS_SECONDS, robots
        if not robots.can_fetch(parsed.url, AGENT):
            raise SkippedError("robots.txt forbids it, or cannot be read just now")
        delay = robots.crawl_delay(AGENT) or 0
        if delay > LONGEST_DELAY:
            raise SkippedError(f"robots.txt asks for over {LONGEST_DELAY} seconds between pages")
        host.delay = max(host.delay, delay)

    def _read_robots(self, origin: str) -> Protego:
        """As RFC 9309 has it: a missing file allows everything, and a server's error nothing."""
        _, response = self._follow(f"{origin}/robots.txt", is_robots_txt=True)
        if response.status >= 500 or response.status == TOO_MANY_REQUESTS:
            return Protego.parse("User-agent: *\nDisallow: /")
        return Protego.parse(response.body.decode("utf-8-sig", "replace"))

    def _host(self, parsed: Url) -> Host:
        with self._hosts_lock:
            return self._hosts(host_name(parsed.url))


def host_name(url: str) -> str:
    try:
        return (parse_web_url(url).host or "").removeprefix("www.").rstrip(".")
    except (FailedError, SkippedError):
        return ""


def _redirected(url: str, location: str) -> str:
    """Headers arrive as Latin-1, though servers put raw UTF-8 in this one."""
    try:
        return urljoin(url, quote(location, safe="%/:?#[]@!$&'()*+,;=", encoding="latin-1"))
    except ValueError as error:
        raise FailedError("redirects to something that is not an address") from error
