"""The pages around voting: home, a subject's best and worst, and your own history."""

from dataclasses import dataclass
from datetime import UTC, datetime

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from content.display import items_for
from content.models import Item, Subject
from content.subjects import preferred_subjects, subject_or_404
from content.visibility import with_subject_shown
from members.visitors import Request
from voting.history import history_of
from voting.item_pools import pool_of
from voting.next_item import unvoted
from voting.rankings import ranking

PAGE_SIZE = 12


@dataclass(frozen=True)
class Door:
    subject: Subject
    item_count: int
    unvoted_count: int


@dataclass(frozen=True)
class PastVote:
    item_id: int
    # None once it is no longer public; the vote can still be withdrawn.
    item: Item | None
    value: int
    cast_at: datetime


@require_safe
def home(request: Request) -> HttpResponse:
    visitor = request.visitor
    subjects = preferred_subjects(visitor.preferences)
    subjects.sort(key=lambda subject: subject.language != request.LANGUAGE_CODE)
    pools = [pool_of(subject.pk) for subject in subjects]
    doors = [
        Door(subject, len(pool), int(unvoted(visitor, pool).sum()))
        for subject, pool in zip(subjects, pools, strict=True)
    ]
    context = {"doors": doors, "vote_count": len(history_of(visitor))}
    return render(request, "voting/home.html", context)


@require_safe
def ranked(request: Request, slug: str, best: bool) -> HttpResponse:
    subject, visitor = subject_or_404(slug), request.visitor
    preferences = with_subject_shown(visitor.preferences, subject.pk)
    ids = ranking(subject.pk, preferences, best=best).tolist()
    page = Paginator(ids, PAGE_SIZE).get_page(request.GET.get("page"))
    history = history_of(visitor)
    items = items_for(list(page), preferences)
    entries = [(item, history.value_for(item.pk)) for item in items]
    context = {"subject": subject, "best": best, "page": page, "entries": entries}
    return render(request, "voting/ranked.html", context | {"preferences": preferences})


@require_safe
def history(request: Request) -> HttpResponse:
    votes = history_of(request.visitor)
    page = Paginator(range(len(votes))[::-1], PAGE_SIZE).get_page(request.GET.get("page"))
    positions = list(page)
    items = {item.pk: item for item in items_for(votes.item_ids[positions].tolist())}
    past_votes = []
    for position in positions:
        item_id = int(votes.item_ids[position])
        item = items.get(item_id)
        cast_at = datetime.fromtimestamp(votes.times[position], UTC)
        past_votes.append(PastVote(item_id, item, int(votes.values[position]), cast_at))
    return render(request, "voting/history.html", {"page": page, "votes": past_votes})
