from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from members.models import Member
from members.trust import member_required
from members.visitors import Request
from participation.inbox.models import Notice
from participation.inbox.notices import HEADLINES, mark_read
from participation.moderation.models import Action
from participation.paging import page_of

PAGE_SIZE = 12
RELATED = ("comment__author", "comment__item", "action__item", "action__comment", "action__link")
COLUMNS = (
    "created",
    "unread",
    *(f"comment__{name}" for name in ("text", "author__username", "item__title")),
    *(f"action__{name}" for name in ("verb", "reason", "undone", *Action.NAMING)),
)


@require_safe
@member_required
def inbox(request: Request, member: Member) -> HttpResponse:
    """Looking at a page marks its notices as read."""
    notices = Notice.objects.filter(member=member).select_related(*RELATED).only(*COLUMNS)
    page = page_of(request, notices.order_by("-created"), PAGE_SIZE)
    entries = [(notice, notice.action and HEADLINES[notice.action.verb]) for notice in page]
    if any(notice.unread for notice in page):
        mark_read(member, [notice.pk for notice in page])
    return render(request, "inbox/inbox.html", {"page": page, "entries": entries})


@require_POST
@member_required
def read_all(request: Request, member: Member) -> HttpResponse:
    mark_read(member)
    return redirect("inbox:inbox")
