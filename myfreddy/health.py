"""The health checks, and the 503 page for when the database, disk or bucket is unavailable."""

import logging
import sys
from functools import cache

from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext as _
from django.views.defaults import server_error

from myfreddy.backups.models import BackupSchedule
from runtime import heartbeats
from runtime.outages import is_outage
from runtime.schedule import overdue_jobs

RETRY_SECONDS = 5
# A host serves without a worker, so a load balancer should not drop it for the lack of one.
VITAL_PARTS = {
    "/health": ("database", "worker", "secret_key", "jobs", "backups"),
    "/health/web": ("database",),
}

logger = logging.getLogger(__name__)


def report(parts: tuple[str, ...]) -> HttpResponse:
    _find_jobs()
    try:
        states = {
            "database": "ok",
            "worker": "ok" if heartbeats.living().exists() else "silent",
            "secret_key": "differs between hosts" if heartbeats.with_another_key() else "ok",
            "jobs": "overdue" if overdue_jobs() else "ok",
            "backups": BackupSchedule.stored().state,
        }
    except Error:
        logger.exception("The health check failed")
        states = dict.fromkeys(VITAL_PARTS["/health"], "unknown") | {"database": "unavailable"}
    status = 200 if all(states[part] == "ok" for part in parts) else 503
    return JsonResponse(states, status=status, headers={"Cache-Control": "no-store"})


@cache
def _find_jobs() -> None:
    autodiscover_modules("jobs")


def outage_or_error(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`. Unlike a middleware, it also sees errors in other middleware."""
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
