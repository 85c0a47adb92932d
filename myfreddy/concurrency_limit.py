"""Limits how many requests run at once, although the server has many more threads.

Python runs one thread at a time, so more requests would only delay the one that holds a lock. The
other threads are for slow uploads and downloads, which each occupy one until they end.
"""

import threading
from collections.abc import Iterable
from io import BytesIO
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

AT_WORK = 3
SMALL_BODY_BYTES = 16 * 1024


def limit_concurrency(application: WSGIApplication) -> WSGIApplication:
    turns = threading.Semaphore(AT_WORK)

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        length = int(environ.get("CONTENT_LENGTH") or 0)
        if length > SMALL_BODY_BYTES:
            return application(environ, start_response)
        if length:
            # Waiting for a form takes no turn. Left unread, it would also end the connection.
            environ["wsgi.input"] = BytesIO(environ["wsgi.input"].read(length))
        with turns:
            return application(environ, start_response)

    return serve
