"""Prepares form posts for Django's CSRF check, and keeps other sites' posts from doing harm."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from members.visitors import VISITOR_COOKIE


class CrossSiteMiddleware:
    """Must come before every middleware that sets a cookie."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.method in {"GET", "HEAD"}:
            return self.get_response(request)
        fetch_site = request.META.get("HTTP_SEC_FETCH_SITE")
        # Under `Referrer-Policy: no-referrer`, browsers hide the origin of our own forms too.
        # They still say in Sec-Fetch-Site, which no page can set, that the form is ours.
        if request.META.get("HTTP_ORIGIN") == "null" and fetch_site == "same-origin":
            request.META["HTTP_ORIGIN"] = f"{request.scheme}://{request.get_host()}"

        response = self.get_response(request)

        # Browsers leave our cookies off another site's post, but would accept new ones from the
        # reply. Those that do not send Sec-Fetch-Site are known by failing the CSRF check.
        ours = {VISITOR_COOKIE, settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME}
        is_foreign = fetch_site == "cross-site" or response.status_code >= 400
        if is_foreign and ours.isdisjoint(request.COOKIES):
            response.cookies.clear()
        return response
