from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

from agent.encounter import MEMORY_COOKIE
from members.visitors import set_cookie


class FreddyMiddleware:
    """Saves Freddy's memory after a page on which he appeared."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        encounter = getattr(request, "freddy", None)
        if encounter and encounter.reaction and "public" not in response.get("Cache-Control", ""):
            set_cookie(response, MEMORY_COOKIE, encounter.memory.to_cookie())
        return response
