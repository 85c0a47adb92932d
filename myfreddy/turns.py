"""Lets a few requests work at a time, while many more threads wait on slow phones.

Python runs one thread at a time, so more would only keep the one that holds a lock waiting. But an
upload occupies its thread for as long as it takes to arrive, and so does a file on its way out.
"""

import threading
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

AT_WORK = 3
SMALL_BODY_BYTES = 16 * 1024


def taking_turns(application: WSGIApplication) -> WSGIApplication:
    turns = threading.Semaphore(AT_WORK)

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if int(environ.get("CONTENT_LENGTH") or 0) > SMALL_BODY_BYTES:
            return application(environ, start_response)
        with turns:
            return application(environ, start_response)

    return serve
