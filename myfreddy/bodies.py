"""Refuses a request whose sender went away half-way.

The server then just ends the body, and Django would act on what came: a vote of 10 as a 1.
"""

import logging
from collections.abc import Iterable
from wsgiref.types import InputStream, StartResponse, WSGIApplication, WSGIEnvironment

from django.core.exceptions import BadRequest

logger = logging.getLogger(__name__)


class WholeBody:
    """Django never asks for more than the stated length, so a short read is a missing end."""

    def __init__(self, stream: InputStream) -> None:
        self._stream = stream
        self.readline = stream.readline

    def read(self, size: int) -> bytes:
        data = self._stream.read(size)
        if len(data) < size:
            logger.info("A request was cut off, and is ignored")
            raise BadRequest("The request was cut off.")
        return data


def refusing_cut_bodies(application: WSGIApplication) -> WSGIApplication:
    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["wsgi.input"] = WholeBody(environ["wsgi.input"])
        return application(environ, start_response)

    return serve
