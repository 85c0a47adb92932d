import re
from collections.abc import Callable

from django.conf import settings
from django.contrib.auth import SESSION_KEY, get_user
from django.http import HttpResponseBase
from django.middleware.csrf import get_token
from django.utils import translation
from django.utils.cache import patch_vary_headers

from members.access import unauthorized
from members.leaving import empty_browser
from members.models import Member, SiteSettings
from members.tokens import bearer_token, member_with_token
from members.visitors import (
    VISITOR_COOKIE,
    Request,
    new_token,
    set_cookie,
    visitor_fetched_with,
    visitor_with_token,
)

TOKEN = re.compile(r"[\w-]{32}", re.ASCII)


class VisitorMiddleware:
    """Sets `request.visitor` and `.member`, activates their language and renews their cookie."""

    def __init__(self, get_response: Callable[[Request], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponseBase:
        token = request.COOKIES.get(VISITOR_COOKIE, "")
        is_new = not TOKEN.fullmatch(token)
        request.visitor_token = new_token() if is_new else token
        api_token = bearer_token(request)
        has_session = api_token is None and settings.SESSION_COOKIE_NAME in request.COOKIES
        request.member = _signed_in(request) if has_session else None
        if api_token is not None:
            request.member = member_with_token(api_token)
            if request.member is None:
                return unauthorized("This token is wrong or revoked, or its account is closed.")
        # The session has ended elsewhere: by a ban, a new password, an erasure or its age.
        request.is_leaving = has_session and request.session.is_empty()
        if request.member:
            request.visitor = visitor_fetched_with(request.member)
        else:
            request.visitor = visitor_with_token(request.visitor_token, is_new=is_new)
        request.LANGUAGE_CODE = _language_for(request)
        translation.activate(request.LANGUAGE_CODE)
        request.htmx = "HTTP_HX_REQUEST" in request.META

        response = self.get_response(request)

        if response.get("Content-Type", "").startswith(("text/", "application/")):
            response.setdefault("Content-Language", translation.get_language())
            patch_vary_headers(response, ["Accept-Language"])
        # A reply that says how it may be cached, such as a file, must not carry anyone's cookie.
        if "public" not in response.get("Cache-Control", ""):
            # After a member signs out, the Back button must not show their pages.
            keeping = "no-store" if request.member else "no-cache"
            response.setdefault("Cache-Control", f"private, {keeping}")
            if request.is_leaving and request.member is None:
                empty_browser(request, response)
            is_visit = request.method == "GET" and not request.htmx
            if is_visit or request.visitor_token != token:
                set_cookie(response, VISITOR_COOKIE, request.visitor_token)
            if settings.CSRF_COOKIE_NAME not in request.COOKIES:
                get_token(request)
        return response


def _language_for(request: Request) -> str:
    wanted = request.visitor.preferences.language or translation.get_language_from_request(request)
    spoken = SiteSettings.current().spoken_languages
    return wanted if wanted in spoken else spoken[0]


def _signed_in(request: Request) -> Member | None:
    user = get_user(request)
    request.user = user
    if isinstance(user, Member):
        return user
    if SESSION_KEY in request.session:
        request.session.flush()
    return None
