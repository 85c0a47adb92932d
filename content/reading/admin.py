from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse

from content.reading.models import Reading, unread_items
from recommend.ocr.process import is_installed
from runtime.admin import LongListAdmin

NOT_INSTALLED = "Pictures stay unread, because ONNX Runtime is not installed for this Python."


@admin.register(Reading)
class ReadingAdmin(LongListAdmin):
    """Shows the backlog, and the pictures that could not be read."""

    list_display = ("item", "opening", "error")
    list_filter = (("error", admin.EmptyFieldListFilter),)
    list_select_related = ("item",)
    fields = ("item", "text", "error")
    ordering = ("-item_id",)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not is_installed():
            self.message_user(request, NOT_INSTALLED, messages.WARNING)
        title = f"Picture readings: {unread_items().count():,} waiting to be read"
        return super().changelist_view(request, {"title": title})

    @admin.display(description="text")
    def opening(self, reading: Reading) -> str:
        return reading.text[:100]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
