"""The queue, the page of a single contribution, and the decisions that both offer."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from content.models import Item
from members.models import Member
from members.trust import moderator_required
from members.visitors import Request
from participation.moderation import conflicts, decisions
from participation.moderation.contributions import Contribution, ContributionKind
from participation.moderation.forms import LONGEST_NOTE, ReasonForm
from participation.moderation.models import Reason
from participation.moderation.queue import MOST_LISTED, entries_at, queued
from participation.moderation.views.answering import refusal_as_message, way_back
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
def review(request: Request, moderator: Member, kind: ContributionKind, pk: int) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            _decide(request, kind.rows().filter(pk=pk).first(), moderator)
            messages.success(request, _("Done."))
        return way_back(request)
    entries = entries_at([(kind, pk)])
    if not entries:
        raise Http404
    return render(request, "moderation/review.html", {"entry": entries[0], **BUTTONS})


def _decide(request: Request, contribution: Contribution | None, moderator: Member) -> None:
    if contribution is None:
        raise conflicts.deleted()
    decision, seen = request.POST.get("decision"), request.POST.get("seen")
    if decision == decisions.APPROVE:
        decisions.approve(contribution, moderator, seen)
    elif decision == decisions.DISMISS:
        decisions.dismiss_reports(contribution, moderator, seen)
    elif decision == decisions.MARK_MATURE and isinstance(contribution, Item):
        decisions.mark_mature(contribution, moderator, seen)
    elif (form := ReasonForm(request.POST)).is_valid():
        decisions.remove(contribution, moderator, form.cleaned_data["reason"], seen)
    else:
        raise Refusal(str(form.errors["reason"][0]))
