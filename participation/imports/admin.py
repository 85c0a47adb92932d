"""Importing in the browser, undoing an import, and the authors that imports brought."""

import logging
from pathlib import PurePosixPath
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Count, F, OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import Truncator

from content.comments.models import Comment
from content.models import Item, Subject
from members.models import Access, SiteSettings
from members.names import name_key
from participation.imports import uploads
from participation.imports.authors import hand_over
from participation.imports.forms import FileForm, HandOverForm, ReadingForm, StartForm
from participation.imports.models import (
    Import,
    ImportedAuthor,
    ImportedItem,
    ImportedVotes,
    ImportType,
    Upload,
    UploadState,
)
from participation.imports.undoing import begin_undoing, size_of, votes_at_stake
from participation.posting.models import UploadLimits
from participation.posting.receiving import refusal_of_file
from runtime.admin import LongListAdmin

REFRESH_SECONDS = "2"

logger = logging.getLogger(__name__)


@admin.register(Import)
class ImportAdmin(LongListAdmin):
    list_display = ("id", "file", "undo", "added", "subject", "created")
    list_display_links = None
    list_select_related = ("subject",)
    fields = ("name", "subject", "created")
    ordering = ("-pk",)
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Import]:
        items = _count(ImportedItem.objects.filter(added=True), "origin", "pk")
        runs = ImportedVotes.objects.filter(origin=OuterRef("pk")).values("origin")
        votes = runs.annotate(count=Sum(F("last_id") - F("first_id") + 1)).values("count")
        return Import.objects.annotate(item_count=items, vote_count=Subquery(votes))

    def file(self, record: Import) -> str:
        return Truncator(PurePosixPath(record.name).name).chars(40)

    def added(self, record: Any) -> str:
        return f"{record.vote_count or record.item_count:,} {record.unit}"

    def undo(self, record: Import) -> str:
        url = reverse("admin:imports_import_delete", args=[record.pk])
        return "Being undone" if record.is_undoing else format_html('<a href="{}">Undo</a>', url)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        waiting = Upload.objects.filter(state__in=uploads.UNFINISHED).order_by("pk")
        return super().changelist_view(request, {"title": "Imports", "uploads": waiting})

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("admin:imports_upload_add")

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        [record] = objs
        counts = {
            record.unit.capitalize(): size_of(record),
            "Imported comments": record.messages.exclude(comment=None).count(),
        }
        if record.kind != ImportType.VOTES:
            counts["Votes on these items"] = votes_at_stake(record)
        return [], {label: f"{count:,}" for label, count in counts.items() if count}, set(), []

    def delete_model(self, request: HttpRequest, obj: Import) -> None:
        begin_undoing(obj)

    def response_delete(self, request: HttpRequest, obj_display: str, obj_id: int) -> HttpResponse:
        self.message_user(request, f"{obj_display} is being undone. It leaves this list when done.")
        return redirect("admin:imports_import_changelist")


@admin.register(Upload)
class UploadAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """One page to drop the file, and one that follows it from the preview to the result."""

    def get_model_perms(self, request: HttpRequest) -> dict[str, bool]:
        return {}  # It is reached from the list of imports.

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("imports.add_import")

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:imports_import_changelist")

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = FileForm(request.POST, request.FILES) if request.method == "POST" else FileForm()
        if form.is_valid():
            try:
                upload = uploads.receive(form.cleaned_data["file"])
            except OSError as error:
                logger.error("Could not store a file to import: %r", error)
                form.add_error("file", f"The file could not be stored: {error.strerror}.")
            else:
                return redirect("admin:imports_upload_change", upload.pk)
        elif refusal := refusal_of_file(request):
            form.errors["file"] = form.error_class(refusal.messages)
        megabytes = UploadLimits.current().largest_megabytes
        return self._page(request, "add", title="Import", form=form, megabytes=megabytes)

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        if not (upload := self.get_object(request, object_id)):
            raise Http404
        form = _form_for(upload, request.POST if request.method == "POST" else None)
        if request.method == "POST" and _act(upload, form, request.POST.get("step")):
            return redirect(request.path)
        response = self._page(
            request,
            "change",
            title=f"Import {upload.name}",
            upload=upload,
            form=form,
            record=Import.objects.filter(upload=upload, is_undoing=False).first(),
            subjects=Subject.objects.all(),
        )
        if upload.state in (UploadState.READING, UploadState.IMPORTING):
            response["Refresh"] = REFRESH_SECONDS
        return response

    def _page(self, request: HttpRequest, name: str, **context: Any) -> HttpResponse:
        context = self.admin_site.each_context(request) | context
        return render(request, f"admin/imports/upload/{name}.html", context)


def _form_for(upload: Upload, data: Any) -> forms.Form | None:
    if upload.state == UploadState.FAILED:
        return ReadingForm(data, initial=upload.choices)
    if upload.state != UploadState.READY:
        return None
    is_exposed = upload.report["is_chat"] and SiteSettings.current().access != Access.PRIVATE
    return StartForm(
        data,
        initial={"subject": upload.report["name"]},
        other_texts=upload.report["other_texts"],
        is_exposed=is_exposed,
    )


def _act(upload: Upload, form: forms.Form | None, step: str | None) -> bool:
    """False if the form must be corrected. `step` is the state that its page was showing."""
    if step == "stop":
        uploads.stop(upload)
    elif form and step == upload.state:
        if not form.is_valid():
            return False
        act = uploads.start if upload.state == UploadState.READY else uploads.read_again
        act(upload, form.cleaned_data)
    return True


@admin.register(ImportedAuthor)
class ImportedAuthorAdmin(LongListAdmin):
    list_display = ("member", "claimed", "items", "comments", "invite", "erase")
    list_filter = ("member__is_unclaimed",)
    search_fields = ("member__username",)
    ordering = ("member__username",)
    actions = None
    form = HandOverForm

    def get_queryset(self, request: HttpRequest) -> QuerySet[ImportedAuthor]:
        return (
            ImportedAuthor.objects.filter(member__is_active=True)
            .select_related("member")
            .annotate(
                item_count=_count(Item.objects.all(), "uploader", "member"),
                comment_count=_count(Comment.objects.all(), "author", "member"),
            )
        )

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[ImportedAuthor], search_term: str
    ) -> tuple[QuerySet[ImportedAuthor], bool]:
        return queryset.filter(member__name_key__contains=name_key(search_term.strip())), False

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return ["account"] if self.has_change_permission(request, obj) else ["member"]

    @admin.display(boolean=True)
    def claimed(self, author: Any) -> bool:
        return not author.member.is_unclaimed

    @admin.display(ordering="item_count")
    def items(self, author: Any) -> str:
        url = reverse("posting:profile", args=[author.member.username])
        return format_html('<a href="{}">{}</a>', url, author.item_count)

    @admin.display(ordering="comment_count")
    def comments(self, author: Any) -> int:
        return int(author.comment_count)

    def invite(self, author: Any) -> str:
        url = reverse("invitations:personal", args=[author.member_id])
        return format_html('<a href="{}">Invite</a>', url) if author.member.is_unclaimed else ""

    def erase(self, author: ImportedAuthor) -> str:
        url = reverse("admin:members_member_delete", args=[author.member_id])
        return format_html('<a href="{}">Erase</a>', url)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        hand_over(obj.member, form.cleaned_data["account"])
        obj.refresh_from_db()

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        """The log would keep a name that its owner may later have erased."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_change_permission(request) and (not obj or obj.member.is_unclaimed)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def _count(rows: QuerySet[Any], field: str, outer: str) -> Coalesce:
    counts = rows.filter(**{field: OuterRef(outer)}).values(field).annotate(count=Count("pk"))
    return Coalesce(Subquery(counts.values("count")), 0)
