"""A member's items: the personal page for them, and the profile for everyone."""

from collections.abc import Iterable
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from content.comments.muting import blocked_ids
from content.display import items_for
from content.models import Item, Status
from content.search.documents import INDEXED
from content.subjects import all_subjects, preferred_subjects, subject_with_id
from members.models import Member
from members.preferences import Preferences
from members.trust import member_required
from members.visitors import Request
from participation.reposts.models import Suspicion
from voting.item_pools import pool_of

PAGE_SIZE = 12


@require_safe
@member_required
def personal_page(request: Request, member: Member) -> HttpResponse:
    page = Paginator(member.items.order_by("-pk"), PAGE_SIZE).get_page(request.GET.get("page"))
    for item in page:
        item.subject = subject_with_id(item.subject_id)
    _, totals = _published_by(member)
    originals = _originals_of(page)
    rows = [(item, originals.get(item.pk)) for item in page]
    return render(request, "posting/mine.html", totals | {"page": page, "rows": rows})


@require_safe
def profile(request: Request, name: str) -> HttpResponse:
    author = get_object_or_404(Member.objects.named(name))
    if not author.is_active:
        # The items that a ban has spared still link here.
        return render(request, "posting/closed_profile.html")
    preferences = request.visitor.preferences
    ids, totals = _published_by(author, preferences)
    page = Paginator(ids, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"author": author, "page": page, "items": items_for(list(page), preferences)}
    is_blocked = author.pk in blocked_ids(request.member)
    return render(request, "posting/profile.html", totals | context | {"is_blocked": is_blocked})


def _originals_of(items: Iterable[Item]) -> dict[int, int]:
    """A picture or video that the worker converted could not be compared before it was posted."""
    ids = [item.pk for item in items if item.thumbnail_file and item.status in INDEXED]
    if not ids:
        return {}
    suspicions = Suspicion.objects.filter(
        pk__in=ids, dismissed=False, original__status=Status.PUBLISHED
    )
    return dict(suspicions.values_list("pk", "original"))


def _published_by(
    author: Member, preferences: Preferences | None = None
) -> tuple[list[int], dict[str, Any]]:
    """The ids, newest first, and the totals of their votes. Memory is far quicker than a query."""
    ids: list[int] = []
    votes = total = 0
    for subject in preferred_subjects(preferences) if preferences else all_subjects():
        pool = pool_of(subject.pk)
        theirs = pool.uploaders == author.pk
        if preferences:
            theirs &= pool.visible_mask(preferences)
        ids += pool.ids[theirs].tolist()
        votes += int(pool.vote_counts[theirs].sum())
        total += int(pool.vote_sums[theirs].sum())
    return sorted(ids, reverse=True), {"votes": votes, "average": total / votes if votes else None}
