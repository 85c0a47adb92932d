"""Lets a few requests work at a time, while many more threads wait on slow phones.

Python runs one thread at a time, so more would only keep the one that holds a lock waiting. But an
upload occupies its thread for as long as it takes to arrive, and so does a file on its way out.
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
