"""Makes one HTTP request to a public IP, with limits on size and time.

It uses a bare connection, which ignores proxy variables, cookies and redirects, and whose socket
can be shut down at the deadline however slowly the server responds.
"""

import socket
import ssl
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from email.message import Message
from functools import cache, partial
from http.client import HTTPException, HTTPResponse

import certifi
from requests_hardened.ip_filter import InvalidIPAddress, get_ip_address
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import HTTPError
from urllib3.util import Url, parse_url

AGENT = "myFreddy"
MOST_BYTES = 2**20  # After unpacking. The rest of a page is left unread.
HTML = ("text/html", "application/xhtml+xml")
READABLE = (*HTML, "text/plain")
PRIVATE = "a private or local address, which only `crawl --allow-private` reads"
HEADERS = {
    "User-Agent": f"{AGENT} (web directory spider)",
    "Accept": "text/html, application/xhtml+xml, */*;q=0.5",
    "Accept-Encoding": "gzip",
    "Connection": "close",
}


class FailedError(Exception):
    """The page seems to be dead."""


class NoResponseError(FailedError):
    """The host did not respond. Our own network may be the cause."""


class SkippedError(Exception):
    """The spider may not read the page, so it is not known to be dead or alive."""


@dataclass(frozen=True)
class Response:
    status: int
    headers: Message
    body: bytes


class _FinalResponse(HTTPResponse):
    """Skips interim responses such as 103 Early Hints. Python itself skips only 100."""

    def begin(self) -> None:
        super().begin()
        while 102 <= self.status < 200:  # The deadline ends an endless series.
            self.headers = None  # type: ignore[assignment]
            super().begin()


def parse_web_url(url: str) -> Url:
    """All URLs go through this parser, so the host that is checked is the one that is called."""
    try:
        parsed = parse_url(url)
    except ValueError as error:
        raise FailedError("not a web address") from error
    if parsed.scheme not in ("http", "https") or not parsed.host or parsed.auth:
        raise SkippedError("leads to something other than a public web page")
    return parsed


def fetch(parsed: Url, seconds: float, *, allow_private: bool, any_type: bool = False) -> Response:
    """Only the body of a page or a text is read, unless `any_type` is set."""
    return _request(parsed, seconds, allow_private, partial(_get, any_type=any_type))


def post(parsed: Url, body: bytes, headers: dict[str, str], seconds: float) -> int:
    """Returns the status, and leaves the reply's body unread."""

    def exchange(connection: HTTPConnection, parsed: Url) -> Response:
        sent = {"Host": parsed.netloc or "", "User-Agent": AGENT, **headers}
        connection.request("POST", parsed.request_uri, body, sent, preload_content=False)
        with closing(connection.getresponse()) as raw:
            return Response(raw.status, Message(), b"")

    return _request(parsed, seconds, False, exchange).status


def _request(
    parsed: Url,
    seconds: float,
    allow_private: bool,
    exchange: Callable[[HTTPConnection, Url], Response],
) -> Response:
    deadline = time.monotonic() + seconds
    try:
        with closing(_connect(parsed, seconds, allow_private)) as connection:
            connection.response_class = _FinalResponse
            connection.connect()
            with _shutdown_at(deadline, connection.sock):
                response = exchange(connection, parsed)
    except (OSError, HTTPError, HTTPException, ValueError) as error:
        raise NoResponseError(
            _cause(error) if time.monotonic() < deadline else "too slow"
        ) from error
    if time.monotonic() >= deadline:
        raise NoResponseError("too slow")
    return response


def public_ip(host: str, port: int) -> str:
    """The caller connects to this IP, so a second DNS lookup cannot give a private one."""
    try:
        ip, _ = get_ip_address(host, port, allow_loopback=False)
        if ip.is_reserved or getattr(ip, "is_site_local", False):
            raise InvalidIPAddress(ip)
    except InvalidIPAddress as error:
        raise SkippedError(PRIVATE) from error
    return str(ip)


def _connect(parsed: Url, seconds: float, allow_private: bool) -> HTTPConnection:
    host = (parsed.host or "").strip("[]")
    port = parsed.port or (443 if parsed.scheme == "https" else 80)
    target = host if allow_private else public_ip(host, port)
    if parsed.scheme == "http":
        return HTTPConnection(target, port, timeout=seconds)
    return HTTPSConnection(target, port, timeout=seconds, server_hostname=host, ssl_context=_tls())


def _get(connection: HTTPConnection, parsed: Url, any_type: bool) -> Response:
    sent = {"Host": parsed.netloc or "", **HEADERS}
    connection.request("GET", parsed.request_uri, headers=sent, preload_content=False)
    with closing(connection.getresponse()) as raw:
        headers = Message()
        for name, value in raw.headers.items():
            headers[name] = value
        is_text = any_type or headers.get_content_type() in READABLE
        wanted = is_text and 200 <= raw.status < 300
        return Response(raw.status, headers, raw.read(MOST_BYTES) if wanted else b"")


@contextmanager
def _shutdown_at(deadline: float, connected: socket.socket) -> Iterator[None]:
    def cut() -> None:
        with suppress(OSError):
            connected.shutdown(socket.SHUT_RDWR)

    timer = threading.Timer(deadline - time.monotonic(), cut)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


@cache
def _tls() -> ssl.SSLContext:
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _cause(error: Exception) -> str:
    if isinstance(error, socket.gaierror) or isinstance(error.__cause__, socket.gaierror):
        return "no such host"
    if isinstance(error, ssl.SSLError | ssl.CertificateError):
        return "no trustworthy HTTPS connection"
    return "no proper answer"
