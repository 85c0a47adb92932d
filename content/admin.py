from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from content.models import Item, Kind, Subject


class SubjectForm(forms.ModelForm):  # type: ignore[type-arg]
    kinds = forms.MultipleChoiceField(choices=Kind, widget=forms.CheckboxSelectMultiple)


@admin.register(Subject)
class SubjectAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = SubjectForm
    list_display = ("name", "slug", "language", "position")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would load and list every item that stands in the way."""
        counts = {subject: subject.items.count() for subject in objs}
        if held := [f"{subject}: {count:,} items" for subject, count in counts.items() if count]:
            return [], {}, set(), held
        return super().get_deleted_objects(objs, request)


@admin.register(Item)
class ItemAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """For finding and correcting items. Adding and removing have their own pages on the site."""

    list_display = ("title", "subject", "kind", "status", "mature", "vote_count")
    list_filter = ("status", "subject")
    list_select_related = ("subject",)
    list_per_page = 20
    show_full_result_count = False
    search_fields = ("title",)
    fields = ("subject", "title", "body", "description", "source", "mature", "status", "uploader")
    readonly_fields = ("status", "uploader")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
