"""Keeps strangers out of a private site.

Every view is closed to them unless it has Django's `login_not_required` decorator.
"""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from members.models import SiteSettings
from members.trust import View, ask_to_sign_in
from members.visitors import Request


def is_locked_out(request: HttpRequest) -> bool:
    # A request that is refused early has not met the visitor middleware.
    return getattr(request, "member", None) is None and SiteSettings.current().is_private


def unauthorized(message: str) -> JsonResponse:
    return JsonResponse({"detail": message}, status=401, headers={"WWW-Authenticate": "Bearer"})


class PrivateSiteMiddleware:
    """Must come before `VisitorMiddleware`, which sets no cookie on a reply marked as public."""

    def __init__(self, get_response: Callable[[Request], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponseBase:
        response = self.get_response(request)
        caching = response.get("Cache-Control", "")
        if "public" in caching and SiteSettings.current().is_private:
            response["Cache-Control"] = caching.replace("public", "private")
        return response

    def process_view(self, request: Request, view: View, *_: Any) -> HttpResponseBase | None:
        if is_locked_out(request) and getattr(view, "login_required", True):
            return _turn_away(request)
        return None


def _turn_away(request: Request) -> HttpResponseBase:
    wants_a_page = request.get_preferred_type(["application/json", "text/html"]) == "text/html"
    if request.path.startswith("/api/") and not wants_a_page:
        return unauthorized(_("This site is for members only. Sign in, or send an API token."))
    response = ask_to_sign_in(request)
    return HttpResponseClientRedirect(response["Location"]) if request.htmx else response
