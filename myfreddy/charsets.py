import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

_ALL_BUT_THE_BOUNDARY = re.compile(r";(?!\s*boundary=)[^;]*", re.IGNORECASE)


def reading_utf8(application: WSGIApplication) -> WSGIApplication:
    """Django decodes with any charset that a client names, even before the first middleware.

    Some charsets fail, and others can spell a NUL or half a character.
    """

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if content_type := environ.get("CONTENT_TYPE"):
            environ["CONTENT_TYPE"] = _ALL_BUT_THE_BOUNDARY.sub("", content_type)
        return application(environ, start_response)

    return serve
