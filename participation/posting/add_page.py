"""The upload form, for one item or several files."""

from typing import Any

import numpy as np
from django.contrib import messages
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from content.media.intake import SITE_FAULTS
from content.subjects import all_subjects, preferred_subjects
from members.models import Member
from members.trust import member_required, needs_approval
from members.visitors import Request
from participation.posting.adding import Result, add_or_ask, message_about
from participation.posting.forms import AddForm
from participation.posting.models import UploadLimits
from participation.posting.receiving import MOST_FILES, refused_files
from participation.posting.submissions import Posted
from voting.item_pools import pool_of


@require_http_methods(["GET", "HEAD", "POST"])
@member_required
def add(request: Request, member: Member) -> HttpResponse:
    if request.method != "POST":
        subject = request.GET.get("subject") or likeliest_subject(request, member)
        return render_form(request, member, AddForm(initial={"subject": subject}))

    form = AddForm(request.POST)
    files = request.FILES.getlist("file")
    results = [Result(name, error=error) for name, error in refused_files(request)]
    tickets = [] if files or results else list(filter(None, request.POST.getlist("held")))
    tickets = tickets[:MOST_FILES]
    if not form.is_valid():
        for result in results:
            form.add_error(None, result.error or [])
        return render_form(request, member, form, held=tickets)

    results += [add_or_ask(form, member, file.file, name=file.name or "") for file in files]
    results += [add_or_ask(form, member, ticket=ticket) for ticket in tickets]
    results = results or [add_or_ask(form, member)]
    # upload.js sends several files one at a time, and names each in `batch`.
    if len(results) > 1 or "batch" in request.POST:
        results[0].name = request.POST.get("batch", results[0].name)
        return render(request, "posting/results.html", {"form": form, "results": results})

    [result] = results
    if result.posted:
        return _after_posting(request, member, result.posted)
    if result.error:
        form.add_error(None, result.error)
    held = [result.ticket] if result.ticket else []
    return render_form(request, member, form, held=held, originals=result.originals)


def render_form(request: Request, member: Member, form: AddForm, **more: Any) -> HttpResponse:
    context = {
        "form": form,
        "limits": UploadLimits.current(),
        "subjects": all_subjects(),
        "needs_approval": needs_approval(member),
        "held": [],
        "originals": [],
    }
    status = 503 if any(form.has_error(NON_FIELD_ERRORS, code) for code in SITE_FAULTS) else 200
    return render(request, "posting/add.html", context | more, status=status)


def likeliest_subject(request: Request, member: Member, kind: str = "") -> str:
    """The slug of the subject of their last post, or else the busiest in their language."""
    last_id = member.items.order_by("-pk").values_list("subject", flat=True).first()
    subject = min(
        preferred_subjects(request.visitor.preferences),
        key=lambda each: (
            kind not in each.kinds,
            each.pk != last_id,
            each.language != request.LANGUAGE_CODE,
            -np.count_nonzero(pool_of(each.pk).uploaders),
        ),
        default=None,
    )
    return subject.slug if subject else ""


def _after_posting(request: Request, member: Member, posted: Posted) -> HttpResponse:
    item = posted.item
    level = messages.INFO if posted.duplicate else messages.SUCCESS
    messages.add_message(request, level, message_about(posted))
    is_own = item.uploader_id == member.pk
    next_url = reverse("posting:mine") if is_own and item.is_converting else item.get_absolute_url()
    if request.headers.get("X-Requested-With") == "XMLHttpRequest":
        # The script would follow a redirect unseen, and use up the message meant for the member.
        return HttpResponse(headers={"X-Next-Page": next_url})
    return redirect(next_url)
