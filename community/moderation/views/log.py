from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from community.moderation import log
from community.moderation.models import Action
from community.moderation.views.answering import outcome_as_message, way_back
from members.models import Member
from members.trust import moderator_required
from members.visitors import Request

PAGE_SIZE = 12
PEOPLE = ("moderator", "undone_by", "member")
COLUMNS = (
    "verb",
    "reason",
    "created",
    "undone",
    *Action.NAMING,
    *(f"{who}__username" for who in PEOPLE),
)


@require_safe
@moderator_required
def actions(request: Request, moderator: Member) -> HttpResponse:
    ids = Action.objects.order_by("-pk").values_list("pk", flat=True)
    page = Paginator(ids, PAGE_SIZE).get_page(request.GET.get("page"))
    shown = Action.objects.select_related(*PEOPLE, "item", "comment", "link").only(*COLUMNS)
    found = shown.in_bulk(list(page))
    entries = [(found[pk], log.verbs()[found[pk].verb]) for pk in page]
    return render(request, "moderation/log.html", {"page": page, "entries": entries})


@require_POST
@moderator_required
def undo(request: Request, moderator: Member, action_id: int) -> HttpResponse:
    with outcome_as_message(request, _("Undone.")):
        log.undo(get_object_or_404(Action, pk=action_id).pk, moderator)
    return way_back(request)
