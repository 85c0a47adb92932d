from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from content.mature import mark_captions
from content.models import Item, Kind, Subject
from content.subjects import all_subjects, subject_with_id
from recommend.matching.terms import spaced_stems
from recommend.text import fold
from runtime.admin import LongListAdmin


class SubjectForm(forms.ModelForm):  # type: ignore[type-arg]
    kinds = forms.MultipleChoiceField(choices=Kind, widget=forms.CheckboxSelectMultiple)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        for other in Subject.objects.exclude(pk=self.instance.pk):
            if "name" in self.changed_data and fold(other.name) == fold(name):
                raise forms.ValidationError(f"The subject “{other}” already exists.")
        return name


class ItemForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean(self) -> None:
        super().clean()
        kind, subject = self.instance.kind, self.cleaned_data.get("subject")
        if kind == Kind.TEXT and not self.cleaned_data.get("body"):
            self.add_error("body", "A text item needs its text.")
        if subject and "subject" in self.changed_data and kind not in subject.kinds:
            self.add_error("subject", f"“{subject}” does not take this kind of item: {kind}.")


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

    form = ItemForm
    list_display = ("title", "subject_name", "kind", "status", "mature", "vote_count")
    list_filter = ("status", ("subject", SubjectFilter))
    search_fields = ("title",)
    fields = ("subject", "title", "body", "description", "source", "mature", "status", "uploader")
    readonly_fields = ("status", "uploader")

    @admin.display(description="subject", ordering="subject")
    def subject_name(self, item: Item) -> str:
        return subject_with_id(item.subject_id).name

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Item], search_term: str
    ) -> tuple[QuerySet[Item], bool]:
        """Also by the words' stems, since SQLite ignores case only in Latin letters."""
        by_title, _ = super().get_search_results(request, queryset, search_term)
        folded = [Q(stems__contains=stem) for stem in spaced_stems(search_term).split()]
        return (by_title | queryset.filter(*folded) if folded else by_title), False

    def save_model(self, request: HttpRequest, obj: Item, form: Any, change: bool) -> None:
        obj.untitled &= "title" not in form.changed_data
        super().save_model(request, obj, form, change)
        if obj.mature and "mature" in form.changed_data:
            mark_captions(obj)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
