"""A member's own comments, muted threads and blocks."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from content.comments.muting import set_blocked, set_muted
from content.display import item_or_404, items_by_id
from content.merges import kept_ids
from content.visibility import may_open
from members.models import Member
from members.trust import member_required
from members.visitors import Request

PAGE_SIZE = 15


@require_safe
@member_required
def mine(request: Request, member: Member) -> HttpResponse:
    newest_first = member.comments.order_by("-created", "-pk")
    page = Paginator(newest_first, PAGE_SIZE).get_page(request.GET.get("page"))
    kept = kept_ids(comment.item_id for comment in page)
    items = items_by_id(list(kept.values()))
    open_items = {pk: item for pk, item in items.items() if may_open(item, member)}
    rows = [(comment, open_items.get(kept[comment.item_id])) for comment in page]
    return render(request, "comments/mine.html", {"page": page, "rows": rows})


@require_POST
@member_required
def mute(request: Request, member: Member, item_id: int) -> HttpResponse:
    item, muted = item_or_404(item_id, member), request.POST.get("muted") == "yes"
    set_muted(member, item, muted=muted)
    done = _("You will hear no more of this thread.") if muted else _("This thread is unmuted.")
    messages.success(request, done)
    return redirect("comments:thread", item.pk)


@require_safe
@member_required
def blocks(request: Request, member: Member) -> HttpResponse:
    names = member.blocks.order_by("blocked__name_key").values_list("blocked__username", flat=True)
    return render(request, "comments/blocks.html", {"names": list(names)})


@require_POST
@member_required
def block(request: Request, member: Member, name: str) -> HttpResponse:
    other = get_object_or_404(Member.objects.named(name))
    blocked = request.POST.get("blocked") == "yes"
    set_blocked(member, other, blocked=blocked)
    done = _("%(name)s is blocked.") if blocked else _("%(name)s is no longer blocked.")
    messages.success(request, done % {"name": other.username})
    return redirect("comments:blocks")
