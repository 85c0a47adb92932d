"""Makes a form that is sent twice act once: the second request gets the reply to the first.

A browser drops the reply to the first click, with the cookies in it. Acting again would call a
new name taken, or sign out someone whose password has just changed.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.urls import Resolver404, resolve
from django.utils.crypto import salted_hmac

from runtime.client_ips import client_key

REMEMBERED_SECONDS = 5
LONGEST_WAIT_SECONDS = 15
POLL_SECONDS = 0.05
# A token as a page carries it, which differs each time a page is rendered.
PAGE_TOKEN_LENGTH = 64
AT_WORK = "at work"


class DoubleClickMiddleware:
    """Only redirects are repeated. Any other reply to a form has changed nothing."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not _is_guarded(request):
            return self.get_response(request)
        key = _fingerprint(request)
        if not cache.add(key, AT_WORK, LONGEST_WAIT_SECONDS):
            return _first_reply(key) or self.get_response(request)
        response = self.get_response(request)
        if isinstance(response, HttpResponseRedirect):
            cache.set(key, _as_json(response), REMEMBERED_SECONDS)
        else:
            cache.delete(key)
        return response


def _is_guarded(request: HttpRequest) -> bool:
    """Uploads find their own repeats, and htmx sends one request at a time."""
    is_plain_form = request.content_type == "application/x-www-form-urlencoded"
    if request.method != "POST" or not is_plain_form or "HTTP_HX_REQUEST" in request.META:
        return False
    with suppress(Resolver404):
        if getattr(resolve(request.path_info).func, "safe_to_repeat", False):
            return False
    return len(request.POST.get("csrfmiddlewaretoken", "")) == PAGE_TOKEN_LENGTH


def _fingerprint(request: HttpRequest) -> str:
    """It includes the sender, so that no other site can have a browser fetch a stored reply."""
    sender = (client_key(request), *map(request.headers.get, ("Origin", "Sec-Fetch-Site")))
    form = repr((sender, request.get_full_path(), request.body))
    return f"form:{salted_hmac('form', form, algorithm='sha256').hexdigest()}"


def _first_reply(key: str) -> HttpResponse | None:
    while (reply := cache.get(key)) == AT_WORK:
        time.sleep(POLL_SECONDS)
    if reply is None:
        return None
    response = HttpResponse(status=reply["status"], headers=reply["headers"])
    for cookie in reply["cookies"]:
        response.cookies.load(cookie)
    return response


def _as_json(response: HttpResponse) -> dict[str, Any]:
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    return {"status": response.status_code, "headers": dict(response.headers), "cookies": cookies}
