"""Taking everything of a member's out of a browser."""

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
    """From here on the request belongs to a newcomer, and its reply empties the browser."""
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
