from collections.abc import Callable
from contextlib import nullcontext

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.shortcuts import render

from myfreddy import health
from myfreddy.cache import optional_writes
from runtime.refusals import Refusal


class GuardMiddleware:
    """Sets the URL scheme and security policy, rejects NUL in URLs, and renders a `Refusal`."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if parts := health.VITAL_PARTS.get(request.path.removesuffix("/")):
            # Before the checks of host and cookies: a monitor may call this machine by any name.
            return health.report(parts)
        if settings.HTTPS:
            # The proxy in front ends TLS, whether or not it says so in a header.
            request.META["wsgi.url_scheme"] = "https"
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            problem = "An address cannot contain a NUL character."
            if request.path.startswith("/api/"):
                return JsonResponse({"detail": problem}, status=400)
            return HttpResponseBadRequest(problem, content_type="text/plain")
        # Never for a POST, or a full disk would lift the limit on guessing passwords.
        with optional_writes() if request.method in ("GET", "HEAD") else nullcontext():
            response = self.get_response(request)
        if response.status_code == 405 and request.path.startswith("/api/"):
            # Ninja answers these itself, in plain text and past its exception handlers.
            allowed = response["Allow"]
            problem = f"This URL takes only {allowed}."
            response = JsonResponse({"detail": problem}, status=405, headers={"Allow": allowed})
        if not (settings.DEBUG and response.status_code >= 400):
            response.setdefault("Content-Security-Policy", settings.CONTENT_SECURITY_POLICY)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refusal):
            return None
        context = {"message": error.message, "status": error.status}
        return render(request, "refusal.html", context, status=error.status)
