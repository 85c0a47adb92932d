"""A subject's best and worst."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from content.display import items_for
from content.subjects import subject_or_404
from content.visibility import with_subject_shown
from members.visitors import Request
from voting.history import history_of
from voting.rankings import ranking

PAGE_SIZE = 12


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
