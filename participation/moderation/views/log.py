import re

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from members.models import Member
from members.trust import moderator_required
from members.visitors import Request
from participation.moderation import log
from participation.moderation.banning import BAN, EXTEND_BAN
from participation.moderation.decisions import REMOVE
from participation.moderation.models import Action
from participation.moderation.views.answering import refusal_as_message, way_back
from participation.moderation.views.bans import mention_pending_posts
from participation.paging import page_of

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
    shown = Action.objects.select_related(*PEOPLE, "item", "comment", "link").only(*COLUMNS)
    # The posts that a ban removed have a list of their own.
    asked = request.GET.get("part_of", "")
    ban_id = int(asked) if re.fullmatch("[0-9]{1,18}", asked) else None
    page = page_of(request, shown.filter(part_of=ban_id).order_by("-pk"), PAGE_SIZE)
    parts = Action.objects.filter(part_of__in=[action.pk for action in page], verb=REMOVE)
    part_counts = dict(parts.values_list("part_of").annotate(Count("pk")))
    entries = [(action, log.verbs()[action.verb]) for action in page]
    context = {"page": page, "entries": entries, "part_counts": part_counts}
    return render(request, "moderation/log.html", context)


@require_POST
@moderator_required
def undo(request: Request, moderator: Member, action_id: int) -> HttpResponse:
    action = get_object_or_404(Action, pk=action_id)
    with refusal_as_message(request):
        log.undo(action.pk, moderator)
        messages.success(request, _("Undone."))
        if action.member_id and action.verb in (BAN, EXTEND_BAN):
            mention_pending_posts(request, action.member_id)
    return way_back(request)
