"""Runs the WSGI application on RSGI, Granian's native interface.

Granian's own WSGI interface gives `X_Forwarded_For` and `X-Forwarded-For` the same key, and the
later one wins. Many proxies pass the first on from the client, who could then claim any IP.
RSGI keeps the names as they were sent, so headers with underscores can be dropped here.
"""

import io
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from granian.rsgi.types import RSGIProtocolClosed, RSGIReadError, Scope

Headers = list[tuple[str, str]]
UNPREFIXED = {"content-type": "CONTENT_TYPE", "content-length": "CONTENT_LENGTH"}


class RequestBody(io.RawIOBase):
    """Ends early if the sender goes away."""

    def __init__(self, protocol: Any) -> None:
        self._chunks = filter(None, protocol.reader())
        self._unread = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self._unread:
            with suppress(RSGIReadError):
                self._unread = memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(self._unread))
        buffer[:size], self._unread = self._unread[:size], self._unread[size:]
        return size


def as_rsgi(application: WSGIApplication) -> Callable[[Scope, Any], None]:
    def serve(scope: Scope, protocol: Any) -> None:
        head: list[Any] = []

        def start_response(status: str, headers: Headers, exc_info: object = None) -> Any:
            head[:] = int(status[:3]), headers

        response: Any = application(_environ(scope, protocol), start_response)
        try:
            if response.streaming:
                _stream(response, protocol.writer(*head))
            else:
                protocol.write_bytes(*head, response.content)
        finally:
            response.close()

    return serve


def _environ(scope: Scope, protocol: Any) -> WSGIEnvironment:
    host, _, port = scope.server.rpartition(":")
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": scope.path.encode().decode("latin-1"),
        "QUERY_STRING": scope.query_string.encode().decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": port,
        "SERVER_PROTOCOL": f"HTTP/{scope.http_version}",
        "REMOTE_ADDR": scope.client.rpartition(":")[0].strip("[]"),
        "wsgi.url_scheme": scope.scheme,
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope.headers.items():
        if "_" in name:
            continue
        key = UNPREFIXED.get(name) or f"HTTP_{name.upper().replace('-', '_')}"
        if key in environ and name not in UNPREFIXED:
            value = environ[key] + ("; " if name == "cookie" else ",") + value
        environ[key] = value
    has_body = "CONTENT_LENGTH" in environ
    environ["wsgi.input"] = io.BufferedReader(RequestBody(protocol)) if has_body else io.BytesIO()
    return environ


def _stream(blocks: Iterable[bytes], writer: Any) -> None:
    try:
        for block in blocks:
            writer.write_bytes(block)
    except RSGIProtocolClosed:
        pass
    except Exception:
        writer.abort()  # Or the client would take the part for the whole.
        raise
