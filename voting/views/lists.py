"""The pages around voting: home, and a subject's best and worst."""

from dataclasses import dataclass

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from content.display import items_for
from content.models import Subject
from content.subjects import preferred_subjects, subject_or_404
from content.visibility import with_subject_shown
from members.visitors import Request
from voting.history import history_of
from voting.item_pools import pool_of
from voting.next_item import unvoted
from voting.rankings import ranking

PAGE_SIZE = 12


@dataclass(frozen=True)
class SubjectSummary:
    subject: Subject
    item_count: int
    unvoted_count: int


@require_safe
def home(request: Request) -> HttpResponse:
    visitor = request.visitor
    subjects = preferred_subjects(visitor.preferences)
    subjects.sort(key=lambda subject: subject.language != request.LANGUAGE_CODE)
    pools = [pool_of(subject.pk) for subject in subjects]
    doors = [
        SubjectSummary(subject, len(pool), int(unvoted(visitor, pool).sum()))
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
