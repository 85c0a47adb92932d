from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.forms import Form
from django.http import HttpRequest
from django.utils.html import format_html

from directory.listing import note_change
from directory.models import DirectorySettings, Link
from runtime.admin import LongListAdmin
from runtime.configuration import ConfigurationAdmin

admin.site.register(DirectorySettings, ConfigurationAdmin)


@admin.register(Link)
class LinkAdmin(LongListAdmin):
    """For a link's wording and status. Links are added and filed on the site's own pages."""

    list_display = ("__str__", "page", "status", "failures", "checked")
    list_filter = ("status",)
    search_fields = ("url", "title")
    fields = ("url", "title", "description", "status", "topic", "suggested_by")
    readonly_fields = ("url", "topic", "suggested_by")

    @admin.display(description="URL", ordering="url")
    def page(self, link: Link) -> str:
        """URLs are checked on their way in, and Django would check each again."""
        return format_html('<a href="{0}" rel="noreferrer">{0}</a>', link.url)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Link, form: Form, change: bool) -> None:
        if "status" in form.changed_data:
            obj.failures = 0  # The spider revives only what it hid itself.
        obj.save(update_fields=["title", "description", "stems", "status", "failures"])
        note_change([obj])

    def delete_model(self, request: HttpRequest, obj: Link) -> None:
        self.delete_queryset(request, Link.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Link]) -> None:
        links = list(queryset.only("filed_by"))
        with transaction.atomic():
            queryset.delete()
            note_change(links)
