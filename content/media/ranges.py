"""Answer a request for a stored file, or for a range of it. Players need ranges to seek."""

import re

from django.core.files.storage import default_storage
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase

BLOCK_BYTES = 256 * 1024
# A player asks for "the rest" and then reads as slowly as it plays, which would hold a server
# thread for the length of the film. Given a piece, it asks for the next when it needs it.
# Other clients get the whole rest: curl and wget would take the piece for it.
OPEN_RANGE_BYTES = 4 * 1024 * 1024
ONE_RANGE = re.compile(r"bytes=([0-9]{0,30})-([0-9]{0,30})", re.IGNORECASE)


def wanted_bytes(header: str, size: int, *, in_pieces: bool) -> range | None:
    """None when the header is to be ignored; an empty range when it cannot be met."""
    match = ONE_RANGE.fullmatch(header.strip())
    if not match or not any(match.groups()):
        return None
    first, last = match.groups()
    if not first:
        return range(max(0, size - int(last)), size)
    if not last:
        return range(int(first), min(int(first) + OPEN_RANGE_BYTES, size) if in_pieces else size)
    return range(int(first), min(int(last) + 1, size)) if int(first) <= int(last) else None


def _is_player(request: HttpRequest) -> bool:
    """Browsers say so only over HTTPS. Otherwise Firefox and Chrome are known by their habits."""
    return (
        request.headers.get("Sec-Fetch-Dest") in {"audio", "video"}
        or request.headers.get("Accept", "").startswith(("audio/webm,", "video/webm,"))
        or request.headers.get("Accept-Encoding") == "identity;q=1, *;q=0"
    )


def file_response(
    request: HttpRequest, path: str, content_type: str, etag: str
) -> HttpResponseBase:
    size = default_storage.size(path)
    wanted = None
    if request.headers.get("If-Range", etag) == etag:
        wanted = wanted_bytes(request.headers.get("Range", ""), size, in_pieces=_is_player(request))
    if wanted is not None and not wanted:
        return HttpResponse(status=416, headers={"Content-Range": f"bytes */{size}"})

    span = wanted or range(size)
    has_body = span and request.method != "HEAD"
    blocks = default_storage.read_span(path, span) if has_body else iter(())  # type: ignore[attr-defined]
    response = StreamingHttpResponse(blocks, content_type, status=206 if wanted else 200)
    response["Accept-Ranges"] = "bytes"
    response["Content-Length"] = len(span)
    if wanted:
        response["Content-Range"] = f"bytes {span.start}-{span.stop - 1}/{size}"
    return response
