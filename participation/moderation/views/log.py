from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from members.models import Member
from members.trust import moderator_required
from members.visitors import Request
from participation.moderation import log
from participation.moderation.banning import BAN, EXTEND_BAN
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
    page = page_of(request, shown.order_by("-pk"), PAGE_SIZE)
    entries = [(action, log.verbs()[action.verb]) for action in page]
    return render(request, "moderation/log.html", {"page": page, "entries": entries})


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
