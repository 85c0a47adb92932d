from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

TEXT_TYPES = ("text/", "application/json", "application/xml", "application/atom+xml")


class CompressionMiddleware(GZipMiddleware):
    """Gzips pages, feeds and the API. Files are left alone, since players ask for ranges of them.

    A compressed page's length can betray its secrets to a site that makes the browser fetch it
    many times (BREACH). Django masks the CSRF token and pads the length, and what another site
    asks for in a member's name is not compressed at all.
    """

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if not response.get("Content-Type", "").startswith(TEXT_TYPES):
            return response
        is_foreign = request.META.get("HTTP_SEC_FETCH_SITE") in ("cross-site", "same-site")
        if is_foreign and settings.SESSION_COOKIE_NAME in request.COOKIES:
            return response
        return super().process_response(request, response)
