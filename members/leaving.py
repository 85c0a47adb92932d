"""Clearing a browser's cookies when its member signs out or is erased."""

from django.conf import settings
from django.http import HttpResponseBase
from django.middleware.csrf import rotate_token

from members.visitors import VISITOR_COOKIE, Request, new_token, visitor_with_token

RENEWED = {VISITOR_COOKIE, settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME}
# Every other cookie that the site or its scripts set. A test finds any that is missing here.
PERSONAL_COOKIES = {
    settings.LANGUAGE_COOKIE_NAME,
    "freddy",
    "messages",
    "shortcuts",
    "trail",
    "utc_offset",
}


def start_afresh(request: Request) -> None:
    """Treat the rest of the request as a new visitor's, and clear the cookies in its response."""
    request.member = None
    request.visitor_token = new_token()
    request.visitor = visitor_with_token(request.visitor_token, is_new=True)
    request.is_leaving = True
    rotate_token(request)


def empty_browser(request: Request, response: HttpResponseBase) -> None:
    """Delete the site's cookies. Those of other sites on this domain are not ours to delete."""
    for name in (PERSONAL_COOKIES & request.COOKIES.keys()) | (response.cookies.keys() - RENEWED):
        response.delete_cookie(name)
    response["Clear-Site-Data"] = '"storage"'
