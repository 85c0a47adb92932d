"""One request, within limits of address, size and time.

It goes over a bare connection, which knows nothing of proxy variables, cookies or redirects, and
whose socket can be cut at the deadline however slowly a server drips its answer.
"""

import socket
import ssl
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from email.message import Message
from functools import cache
from http.client import HTTPException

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


class SilenceError(FailedError):
    """Nothing came from the host, which may as well be the fault of our own network."""


class SkippedError(Exception):
    """The spider may not read the page, which says nothing of whether it is alive."""


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Message
    body: bytes


def split(address: str) -> Url:
    """The one parser of addresses, so the host that is checked is the host that is called."""
    try:
        url = parse_url(address)
    except ValueError as error:
        raise FailedError("not a web address") from error
    if url.scheme not in ("http", "https") or not url.host or url.auth:
        raise SkippedError("leads to something other than a public web page")
    return url


def fetch(url: Url, seconds: float, *, allow_private: bool) -> Reply:
    deadline = time.monotonic() + seconds
    try:
        with closing(_connect(url, seconds, allow_private)) as connection:
            connection.connect()
            with _cut_at(deadline, connection.sock):
                reply = _exchange(connection, url)
    except (OSError, HTTPError, HTTPException, ValueError) as error:
        raise SilenceError(_cause(error) if time.monotonic() < deadline else "too slow") from error
    if time.monotonic() >= deadline:
        raise SilenceError("too slow")
    return reply


def public_ip(host: str, port: int) -> str:
    """Connecting to this very number leaves the name no chance to resolve differently."""
    try:
        ip, _ = get_ip_address(host, port, allow_loopback=False)
        if ip.is_reserved or getattr(ip, "is_site_local", False):
            raise InvalidIPAddress(ip)
    except InvalidIPAddress as error:
        raise SkippedError(PRIVATE) from error
    return str(ip)


def _connect(url: Url, seconds: float, allow_private: bool) -> HTTPConnection:
    host = (url.host or "").strip("[]")
    port = url.port or (443 if url.scheme == "https" else 80)
    target = host if allow_private else public_ip(host, port)
    if url.scheme == "http":
        return HTTPConnection(target, port, timeout=seconds)
    return HTTPSConnection(target, port, timeout=seconds, server_hostname=host, ssl_context=_tls())


def _exchange(connection: HTTPConnection, url: Url) -> Reply:
    sent = {"Host": url.netloc or "", **HEADERS}
    connection.request("GET", url.request_uri, headers=sent, preload_content=False)
    with closing(connection.getresponse()) as response:
        headers = Message()
        for name, value in response.headers.items():
            headers[name] = value
        is_text = headers.get_content_type() in READABLE or url.path == "/robots.txt"
        wanted = is_text and 200 <= response.status < 300
        return Reply(response.status, headers, response.read(MOST_BYTES) if wanted else b"")


@contextmanager
def _cut_at(deadline: float, connected: socket.socket) -> Iterator[None]:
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
