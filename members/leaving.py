"""Taking everything of a member's out of a browser."""

from contextlib import suppress
from http.cookies import CookieError

from django.conf import settings
from django.http import HttpResponseBase
from django.middleware.csrf import rotate_token

from members.visitors import VISITOR_COOKIE, Request, new_token, visitor_with_token


def start_afresh(request: Request) -> None:
    """From here on the request belongs to a newcomer, and its reply empties the browser."""
    request.member = None
    request.visitor_token = new_token()
    request.visitor = visitor_with_token(request.visitor_token, is_new=True)
    request.is_leaving = True
    rotate_token(request)


def empty_browser(request: Request, response: HttpResponseBase) -> None:
    """Deletes whatever cookies there are, so that a new kind cannot be overlooked."""
    renewed = {VISITOR_COOKIE, settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME}
    for name in {*request.COOKIES, *response.cookies} - renewed:
        # A name that cannot be written back is not one of ours.
        with suppress(CookieError):
            response.delete_cookie(name)
    response["Clear-Site-Data"] = '"storage"'
