"""Redirecting someone to the page that they were on, after they sign in or up.

The URL comes from the `Referer` header instead of a `next` parameter in each link. So all pages can
share one cached menu, and the URL is still right after htmx has swapped in other items.
"""

from functools import wraps
from urllib.parse import urlsplit

from django.contrib.auth import REDIRECT_FIELD_NAME
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase
from django.utils.http import url_has_allowed_host_and_scheme

from members.trust import View

ACCOUNT_PAGES = "/accounts/"
LONGEST_WAY_BACK = 1000


def returning(view: View) -> View:
    """Gives the view a `next` parameter if it has none, which allauth then carries along."""

    @wraps(view)
    def with_way_back(request: HttpRequest) -> HttpResponseBase:
        lacks_one = request.method == "GET" and REDIRECT_FIELD_NAME not in request.GET
        if lacks_one and (page := _page_before(request)):
            return redirect_to_login(page, request.path)
        return view(request)

    return with_way_back


def _page_before(request: HttpRequest) -> str | None:
    referrer = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(referrer, request.get_host()):
        return None
    page = urlsplit(referrer)._replace(scheme="", netloc="").geturl()
    return None if page.startswith(ACCOUNT_PAGES) or len(page) > LONGEST_WAY_BACK else page
