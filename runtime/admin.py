import time
from datetime import UTC, datetime
from functools import cache, cached_property
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from runtime.models import QueuedJob


class LongList(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        if columns := getattr(self.model_admin, "list_columns", None):
            self.queryset = self.queryset.only(*columns)
        super().get_results(request)

    def url_for_result(self, result: Model) -> str:
        return f"{self._address}{result.pk}/change/"

    @cached_property
    def _address(self) -> str:
        return reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")


class LongListAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """For a table that grows with the site."""

    list_per_page = 20
    show_full_result_count = False
    list_columns: tuple[str, ...] = ()  # All that the list reads of a row, if that is much less.

    def get_changelist(self, request: HttpRequest, **options: Any) -> type[ChangeList]:
        return LongList

    def action_checkbox(self, obj: Model) -> SafeString:
        """Django's own, rendered once with blanks. It costs as much as the rest of a row."""
        return format_html(_blank_checkbox(get_language()), pk=obj.pk, name=str(obj))


class _BlankRow:
    pk = "{pk}"

    def __str__(self) -> str:
        return "{name}"


@cache
def _blank_checkbox(language: str) -> str:
    """`language` only keeps the translations of its label apart in the cache."""
    return admin.ModelAdmin.action_checkbox(None, _BlankRow())  # type: ignore[arg-type, type-var]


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
