import logging
from contextlib import ExitStack
from typing import Any

from django.contrib import messages
from django.core.exceptions import NON_FIELD_ERRORS, PermissionDenied, ValidationError
from django.db import OperationalError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from content.display import item_or_404
from content.media.intake import SITE_FAULTS
from content.models import Item, Kind, Status
from content.reading.models import READ_KINDS, Reading
from content.subjects import all_subjects, preferred_subjects
from content.visibility import may_manage, may_open
from directory.filing import file_items
from members.models import Member
from members.trust import member_required, needs_approval
from members.visitors import Request
from participation.posting import editing, holding
from participation.posting.correcting import correct_words
from participation.posting.forms import AddForm, EditForm, WordsForm
from participation.posting.models import UploadLimits
from participation.posting.receiving import refusal_of_file
from participation.posting.submissions import (
    Posted,
    check_kind,
    count_against_day,
    find_duplicate,
    post,
    prepare,
)
from participation.reposts.check import flag_reposts, likely_originals
from voting.deleting import delete_items

CANNOT_STORE = gettext_lazy("The site cannot store anything just now. Please try again later.")

logger = logging.getLogger(__name__)
form_page = require_http_methods(["GET", "HEAD", "POST"])


@form_page
@member_required
def add(request: Request, member: Member) -> HttpResponse:
    context: dict[str, Any] = {
        "limits": UploadLimits.current(),
        "subjects": all_subjects(),
        "needs_approval": needs_approval(member),
    }
    if request.method != "POST":
        subjects = preferred_subjects(request.visitor.preferences)
        subjects.sort(key=lambda subject: subject.language != request.LANGUAGE_CODE)
        first = [subject.slug for subject in subjects[:1]]
        form = AddForm(initial={"subject": request.GET.get("subject") or first})
        return render(request, "posting/add.html", context | {"form": form})

    form = AddForm(request.POST, request.FILES)
    context |= {"form": form, "held": "" if request.FILES else request.POST.get("held", "")}
    try:
        if refusal := refusal_of_file(request):
            raise refusal
        if form.is_valid() and (posted := _post_or_ask(form, member, context)):
            return _after_posting(request, member, posted)
    except ValidationError as error:
        form.add_error(None, error)
    except OperationalError as error:  # A full disk often stops the database first.
        logger.error("Could not save an upload: %s", error)
        form.add_error(None, ValidationError(CANNOT_STORE, code="storage"))
    context["file_was_dropped"] = request.FILES and not context["held"]
    status = 503 if any(form.has_error(NON_FIELD_ERRORS, code) for code in SITE_FAULTS) else 200
    return render(request, "posting/add.html", context, status=status)


def _post_or_ask(form: AddForm, member: Member, context: dict[str, Any]) -> Posted | None:
    """Post, or put the likely originals into the context and hold the file until the answer."""
    subject, file, ticket = form.cleaned_data["subject"], form.cleaned_data["file"], context["held"]
    # Refused files cost work too.
    count_against_day(member, "upload attempts", per_upload=3)
    with ExitStack() as open_files:
        if ticket:
            context["held"] = ""
            file = open_files.enter_context(holding.open_held(ticket, member))
            context["held"] = ticket
        submission = prepare(form.draft(file))
        check_kind(submission.kind, subject)
        draft, still = submission.draft, submission.still
        comparable = still is not None or submission.kind == Kind.TEXT
        if (
            comparable
            and not form.cleaned_data["anyway"]
            and not find_duplicate(submission, subject)
        ):
            context["originals"] = likely_originals(draft.title, draft.body, still)
            if context["originals"]:
                context["held"] = ticket or (file and holding.hold(file, member))
                return None
        posted = post(submission, subject, member)
    if ticket:
        holding.release(ticket, member)
    if not posted.duplicate:
        if topic := form.cleaned_data["topic"]:
            file_items({posted.item.pk: topic.pk}, by_editor=False)
        flag_reposts([posted.item.pk])
    return posted


def _after_posting(request: Request, member: Member, posted: Posted) -> HttpResponse:
    item = posted.item
    if posted.duplicate:
        if not may_open(item, member):
            raise ValidationError(_("Somebody has sent this very item already."), code="duplicate")
        messages.info(request, _("This very item is here already, so it was not added again."))
    elif item.status == Status.WAITING:
        messages.success(request, _("Thank you! It will appear once a moderator has approved it."))
    elif item.is_converting:
        messages.success(request, _("Thank you! It will appear as soon as it has been converted."))
    else:
        messages.success(request, _("Thank you! It is up, and the voting can begin."))
    is_own = item.uploader_id == member.pk
    next_url = reverse("posting:mine") if is_own and item.is_converting else item.get_absolute_url()
    return _go_on(request, next_url)


@form_page
@member_required
def edit(request: Request, member: Member, item_id: int) -> HttpResponse:
    item = _own_item(member, item_id)
    if request.method == "POST":
        form = EditForm(request.POST)
        try:
            if form.is_valid():
                subject = form.cleaned_data["subject"] or item.subject
                item = editing.edit(item, form.draft(), subject, member)
                return _after_saving(request, item)
        except ValidationError as error:
            form.add_error(None, error)
    else:
        form = EditForm(initial=vars(item) | {"subject": item.subject.slug})
    context = {"form": form, "item": item, "needs_approval": needs_approval(member)}
    return render(request, "posting/edit.html", context)


@form_page
@member_required
def words(request: Request, member: Member, item_id: int) -> HttpResponse:
    item = get_object_or_404(Item, pk=item_id, kind__in=READ_KINDS)
    if not may_manage(member, item):
        item_or_404(item_id, member)
        raise PermissionDenied
    data = request.POST if request.method == "POST" else None
    form = WordsForm(data, initial={"words": item.picture_text})
    try:
        if form.is_valid():
            text, before = form.cleaned_data["words"], request.POST.get("before", "")
            return _after_saving(request, correct_words(item, text, before, member))
    except ValidationError as error:
        form.add_error(None, error)
    context = {
        "form": form,
        "item": item,
        "reading": Reading.objects.filter(item=item).first(),
        "needs_approval": needs_approval(member),
    }
    return render(request, "posting/words.html", context)


def _after_saving(request: Request, item: Item) -> HttpResponse:
    if item.status == Status.WAITING:
        messages.success(request, _("Saved. It waits for a moderator's approval."))
    else:
        messages.success(request, _("Saved."))
    return redirect(item)


@form_page
@member_required
def delete(request: Request, member: Member, item_id: int) -> HttpResponse:
    item = _own_item(member, item_id)
    if request.method != "POST":
        return render(request, "posting/delete.html", {"item": item})
    delete_items([item.pk])
    messages.success(request, _("It is deleted."))
    return redirect("posting:mine")


def _own_item(member: Member, item_id: int) -> Item:
    """Moderators have their own actions, which are logged and can be undone."""
    item = get_object_or_404(Item, pk=item_id)
    if item.uploader_id != member.pk:
        item_or_404(item_id, member)
        raise PermissionDenied
    return item


def _go_on(request: Request, next_url: str) -> HttpResponse:
    if request.headers.get("X-Requested-With") == "XMLHttpRequest":
        # The script would follow a redirect unseen, and use up the message meant for the member.
        return HttpResponse(headers={"X-Next-Page": next_url})
    return redirect(next_url)
