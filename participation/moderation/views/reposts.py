from collections import Counter
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import F, QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from content.display import items_by_id
from content.merges import families
from members.models import Member
from members.trust import moderator_required
from members.visitors import Request
from participation.moderation import merging
from participation.moderation.forms import PairForm
from participation.moderation.models import Report
from participation.moderation.queue import MOST_LISTED
from participation.moderation.views.answering import refusal_as_message, way_back
from participation.reposts.models import Suspicion

PAIRS_PER_PAGE = 5


@require_http_methods(["GET", "HEAD", "POST"])
@moderator_required
def queue(request: Request, moderator: Member) -> HttpResponse:
    form = PairForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        merging.pair_up(**form.cleaned_data)
        return redirect("reposts:queue")
    page = Paginator(list(_likeliest()), PAIRS_PER_PAGE).get_page(request.GET.get("page"))
    items = items_by_id([item_id for _likeness, *ids in page for item_id in ids])
    pairs = [(likeness, *map(items.get, ids)) for likeness, *ids in page if {*ids} <= {*items}]
    under = families(items)
    reported = Report.objects.filter(item__in=list(under), settled_by=None)
    report_counts = Counter(under[item_id] for item_id in reported.values_list("item", flat=True))
    context = {"page": page, "pairs": pairs, "form": form, "most": MOST_LISTED}
    context["report_counts"] = report_counts
    return render(request, "reposts/queue.html", context)


@require_POST
@moderator_required
def merge(request: Request, moderator: Member, repost_id: int, kept_id: int) -> HttpResponse:
    with refusal_as_message(request):
        merging.merge(repost_id, kept_id, moderator, request.POST.get("seen"))
        messages.success(request, _("Merged, with the votes. You can undo it in the log."))
    return way_back(request, "reposts:queue")


@require_POST
@moderator_required
def keep_both(request: Request, moderator: Member, item_id: int) -> HttpResponse:
    with refusal_as_message(request):
        merging.keep_both({item_id: request.POST.get("seen")}, moderator)
        messages.success(request, _("Kept both."))
    return way_back(request, "reposts:queue")


def _likeliest() -> QuerySet[Any, Any]:
    """Pairs made by hand come first, since a moderator is waiting to see them."""
    suspicions = Suspicion.objects.open().order_by(F("likeness").desc(nulls_first=True), "-pk")
    return suspicions.values_list("likeness", "original", "item")[:MOST_LISTED]
