"""What monitors and visitors are told when something that the site stands on is away."""

import logging
import sys

from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.defaults import server_error

from runtime import heartbeats
from runtime.outages import is_outage

RETRY_SECONDS = 5
# A host serves without a worker, so a load balancer should not drop it for the lack of one.
VITAL_PARTS = {"/health": ("database", "worker", "secret_key"), "/health/web": ("database",)}

logger = logging.getLogger(__name__)


def report(parts: tuple[str, ...]) -> HttpResponse:
    try:
        states = {
            "database": "ok",
            "worker": "ok" if heartbeats.living().exists() else "silent",
            "secret_key": "differs between hosts" if heartbeats.with_another_key() else "ok",
        }
    except Error:
        logger.exception("The health check failed")
        states = {"database": "unavailable", "worker": "unknown", "secret_key": "unknown"}
    status = 200 if all(states[part] == "ok" for part in parts) else 503
    return JsonResponse(states, status=status, headers={"Cache-Control": "no-store"})


def apologise(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`, which unlike a middleware also hears of errors in other middleware."""
    if not is_outage(sys.exception()):
        return server_error(request)
    # The outage may have struck before the visitor's language was known.
    translation.activate(translation.get_language_from_request(request))
    message = _("The site cannot reach its storage just now. Please try again in a moment.")
    headers = {"Retry-After": str(RETRY_SECONDS), "Cache-Control": "no-store"}
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=503, headers=headers)
    # Without the request, so that no context processor asks the database.
    page = render_to_string("503.html", {"message": message})
    return HttpResponse(page, status=503, headers=headers)
