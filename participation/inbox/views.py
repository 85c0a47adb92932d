from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from content.display import items_by_id
from content.merges import kept_ids
from members.models import Member
from members.trust import member_required
from members.visitors import Request
from participation.inbox.models import Notice
from participation.inbox.notices import DECISION_HEADLINES, mark_read
from participation.moderation.models import Action
from participation.paging import page_among
from runtime.outages import unless_outage

PAGE_SIZE = 12
RELATED = ("comment__author", "action__item", "action__comment", "action__link", "answer")
COLUMNS = (
    *("created", "unread", "reason", "item", "votes", "answer__name", "answer__is_guest"),
    *(f"comment__{name}" for name in ("text", "author__username", "item")),
    *(f"action__{name}" for name in ("verb", "reason", "undone", *Action.NAMING)),
)


@require_safe
@member_required
def inbox(request: Request, member: Member) -> HttpResponse:
    """Looking at a page marks its notices as read."""
    # Which notices are current is a costly question, so it is asked only once.
    current = Notice.objects.current().filter(member=member).order_by("-created", "-pk")
    unread = dict(current.values_list("pk", "unread"))
    in_full = Notice.objects.select_related(*RELATED).only(*COLUMNS)
    page = page_among(request, list(unread), in_full, PAGE_SIZE)
    kept = kept_ids(filter(None, map(_item_id, page)))
    items = items_by_id(list(kept.values()))
    entries = [
        (notice, _headline(notice), items.get(kept.get(_item_id(notice), 0))) for notice in page
    ]
    if any(notice.unread for notice in page) or member.has_unread != any(unread.values()):
        with unless_outage():
            mark_read(member, [notice.pk for notice in page])
    return render(request, "inbox/inbox.html", {"page": page, "entries": entries})


@require_POST
@member_required
def read_all(request: Request, member: Member) -> HttpResponse:
    mark_read(member)
    return redirect("inbox:inbox")


def _item_id(notice: Notice) -> int:
    return notice.comment.item_id if notice.comment else notice.item_id or 0


def _headline(notice: Notice) -> str:
    return str(DECISION_HEADLINES[notice.action.verb]) if notice.action else notice.headline
