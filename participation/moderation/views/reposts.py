import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import F, QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST

from content.display import items_by_id
from content.merges import families
from content.models import Item
from members.models import Member
from members.trust import moderator_required
from members.visitors import Request
from participation.moderation import merging
from participation.moderation.forms import PairForm
from participation.moderation.models import Report
from participation.moderation.queue import MOST_LISTED
from participation.moderation.views.answering import refusal_as_message, way_back
from participation.reposts.models import Suspicion

PAIRS_PER_PAGE, PAIRS_AT_ONCE = 5, 50
PAIR = re.compile(r"([0-9]{1,18}):(.+)")  # The later item, and the version that was seen.


@require_http_methods(["GET", "HEAD", "POST"])
@moderator_required
def queue(request: Request, moderator: Member) -> HttpResponse:
    form = PairForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        merging.pair_up(**form.cleaned_data)
        return redirect("reposts:queue")
    page = Paginator(list(_likeliest()[:MOST_LISTED]), PAIRS_PER_PAGE).get_page(
        request.GET.get("page")
    )
    pairs = _with_items(page)
    under = families([item.pk for _likeness, *items in pairs for item in items])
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


@require_http_methods(["GET", "HEAD", "POST"])
@moderator_required
def keep_many(request: Request, moderator: Member) -> HttpResponse:
    if request.method != "POST":
        page = Paginator(_likeliest().reverse(), PAIRS_AT_ONCE).get_page(request.GET.get("page"))
        return render(request, "reposts/many.html", {"page": page, "pairs": _with_items(page)})
    chosen = request.POST.getlist("shown" if request.POST.get("which") == "shown" else "ticked")
    seen = {int(pair[1]): pair[2] for pair in map(PAIR.fullmatch, chosen[:PAIRS_AT_ONCE]) if pair}
    if seen:
        with refusal_as_message(request):
            count = merging.keep_both(seen, moderator)
            cleared = ngettext("Cleared %(count)d pair.", "Cleared %(count)d pairs.", count)
            messages.success(request, cleared % {"count": count})
    else:
        messages.error(request, _("Tick the pairs to clear first."))
    return redirect(request.get_full_path())


def _with_items(rows: Iterable[Any]) -> list[tuple[float | None, Item, Item]]:
    items = items_by_id([item_id for _likeness, *ids in rows for item_id in ids])
    return [
        (likeness, items[original], items[repost])
        for likeness, original, repost in rows
        if original in items and repost in items
    ]


def _likeliest() -> QuerySet[Any, Any]:
    """Pairs made by hand come first, since a moderator is waiting to see them."""
    suspicions = Suspicion.objects.open().order_by(F("likeness").desc(nulls_first=True), "-pk")
    return suspicions.values_list("likeness", "original", "item")
