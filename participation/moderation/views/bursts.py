from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from members.models import Member
from members.trust import moderator_required
from members.visitors import Request
from participation.moderation.models import Burst
from participation.moderation.views.answering import refusal_as_message, way_back
from participation.moderation.voiding import settle_burst

PAGE_SIZE = 10


@require_safe
@moderator_required
def bursts(request: Request, moderator: Member) -> HttpResponse:
    unsettled = Burst.objects.filter(settled_by=None).select_related("item").defer("vote_ids")
    page = Paginator(unsettled.order_by("-size", "pk"), PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "moderation/bursts.html", {"page": page})


@require_POST
@moderator_required
def settle(request: Request, moderator: Member, burst_id: int) -> HttpResponse:
    void = "void" in request.POST
    with refusal_as_message(request):
        settle_burst(burst_id, moderator, void=void)
        messages.success(request, _("Those votes are void.") if void else _("Done."))
    return way_back(request, "moderation:bursts")
