"""The queue, the page of a single contribution, and the decisions that both offer."""

from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from content.models import Item, Status
from members.models import Member
from members.trust import moderator_required
from members.visitors import Request
from participation.moderation import banning, decisions
from participation.moderation.contributions import Contribution, Kind
from participation.moderation.forms import LONGEST_NOTE, BanForm, ReasonForm
from participation.moderation.models import Reason
from participation.moderation.queue import MOST_LISTED, entries_at, queued
from participation.moderation.views.answering import outcome_as_message, way_back
from runtime.refusals import Refusal

PAGE_SIZE = 5
BUTTONS = {
    "stock_reasons": [Reason.OFFENSIVE, Reason.SPAM, Reason.STOLEN, Reason.BROKEN],
    "longest_reason": LONGEST_NOTE,
}


@require_safe
@moderator_required
def queue(request: Request, moderator: Member) -> HttpResponse:
    page = Paginator(queued(), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"page": page, "entries": entries_at(list(page)), "most": MOST_LISTED, **BUTTONS}
    return render(request, "moderation/queue.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@moderator_required
def review(request: Request, moderator: Member, kind: Kind, pk: int) -> HttpResponse:
    if request.method == "POST":
        with outcome_as_message(request, _("Done.")):
            _decide(request, kind.rows().filter(pk=pk).first(), moderator)
        return way_back(request)
    entries = entries_at([(kind, pk)])
    if not entries:
        raise Http404
    return render(request, "moderation/review.html", {"entry": entries[0], **BUTTONS})


@require_http_methods(["GET", "HEAD", "POST"])
@moderator_required
def ban(request: Request, moderator: Member, member_id: int) -> HttpResponse:
    culprit = get_object_or_404(Member, pk=member_id)
    form = BanForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with outcome_as_message(request, _("%(name)s is banned.") % {"name": culprit.username}):
            banning.ban(culprit, moderator, **form.cleaned_data)
        return redirect("moderation:queue")
    form.fields["reason"].widget.attrs["autofocus"] = True
    context = {"form": form, "culprit": culprit}
    return render(request, "moderation/ban.html", context, status=400 if form.errors else 200)


def _decide(request: Request, contribution: Contribution | None, moderator: Member) -> None:
    if contribution is None:
        raise Refusal(_("That has been deleted since."))
    decision, seen = request.POST.get("decision"), request.POST.get("seen", "")
    if decision == decisions.APPROVE:
        decisions.approve(contribution, moderator, seen)
    elif decision == decisions.DISMISS:
        decisions.dismiss_reports(contribution, moderator, seen)
    elif decision == decisions.MARK_MATURE and isinstance(contribution, Item):
        with transaction.atomic():
            decisions.mark_mature(contribution, moderator)
            if contribution.status == Status.WAITING:
                decisions.approve(contribution, moderator, seen)
    elif (form := ReasonForm(request.POST)).is_valid():
        decisions.remove(contribution, moderator, form.cleaned_data["reason"])
    else:
        raise Refusal(str(form.errors["reason"][0]))
