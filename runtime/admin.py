import time
from datetime import UTC, datetime
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from runtime.models import QueuedJob


class LongListAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """An admin for tables that can grow very large."""

    list_per_page = 20
    show_full_result_count = False


@admin.register(QueuedJob)
class QueuedJobAdmin(LongListAdmin):
    list_display = ("name", "due", "running", "error")
    fields = ("name", "attempts", "error")
    ordering = ("due_at",)
    actions = ("run_now",)

    @admin.display(ordering="due_at", empty_value="failed")
    def due(self, queued: QueuedJob) -> datetime | None:
        return None if queued.due_at is None else datetime.fromtimestamp(queued.due_at, UTC)

    @admin.display(boolean=True)
    def running(self, queued: QueuedJob) -> bool:
        return queued.leased_until > time.time()

    @admin.action(description="Run now", permissions=["delete"])
    def run_now(self, request: HttpRequest, queued: QuerySet[QueuedJob]) -> None:
        queued.update(due_at=time.time(), attempts=0)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
