"""The reply to "has anything changed?", which every screen asks up to twice a second."""

import time
from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponseBase, JsonResponse
from django.views.decorators.http import require_safe

from runtime.queries import fetch
from runtime.reversing import url

# The ORM would take longer to build this than all the rest of the request.
COUNTERS = "SELECT revision, step, awaited, deadline FROM party_party WHERE poll_key = %s"


class PollMiddleware:
    """Answers a poll ahead of the other middleware: its key is proof enough of being a guest."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        is_poll = request.path == url("party:poll") and request.method == "GET"
        return (is_poll and _counters(request)) or self.get_response(request)


@require_safe
def poll(request: HttpRequest) -> HttpResponseBase:
    if response := _counters(request):
        return response
    raise Http404


def _counters(request: HttpRequest) -> JsonResponse | None:
    for revision, step, awaited, deadline in fetch(COUNTERS, [request.GET.get("key", "")]):
        is_due = deadline is not None and deadline <= time.time()
        counters = {"revision": revision, "step": step, "awaited": awaited, "due": is_due}
        return JsonResponse(counters, headers={"Cache-Control": "no-store"})
    return None
