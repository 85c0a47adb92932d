from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from content.models import Item, Kind, Subject
from content.subjects import all_subjects, subject_with_id
from runtime.admin import LongListAdmin


class SubjectForm(forms.ModelForm):  # type: ignore[type-arg]
    kinds = forms.MultipleChoiceField(choices=Kind, widget=forms.CheckboxSelectMultiple)


@admin.register(Subject)
class SubjectAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = SubjectForm
    list_display = ("name", "slug", "language", "position")
    fields = ("name", "slug", "language", "kinds", "description", "position")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would load and list every item that stands in the way."""
        counts = {subject: subject.items.count() for subject in objs}
        if held := [f"{subject}: {count:,} items" for subject, count in counts.items() if count]:
            return [], {}, set(), held
        return super().get_deleted_objects(objs, request)


class SubjectFilter(admin.RelatedFieldListFilter):
    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> Any:
        return [(subject.pk, subject.name) for subject in all_subjects()]


@admin.register(Item)
class ItemAdmin(LongListAdmin):
    """For finding and correcting items. Adding and removing have their own pages on the site."""

    list_display = ("title", "subject_name", "kind", "status", "mature", "vote_count")
    list_filter = ("status", ("subject", SubjectFilter))
    list_columns = ("title", "subject", "kind", "status", "mature", "vote_count")
    search_fields = ("title",)
    fields = ("subject", "title", "body", "description", "source", "mature", "status", "uploader")
    readonly_fields = ("status", "uploader")

    @admin.display(description="subject", ordering="subject")
    def subject_name(self, item: Item) -> str:
        return subject_with_id(item.subject_id).name

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
