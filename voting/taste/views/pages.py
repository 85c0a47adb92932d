from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from content.subjects import preferred_subjects, subject_or_404
from content.visibility import with_subject_shown
from members.visitors import Request
from voting.history import history_of
from voting.taste.collections import are_favourites, collection_of, recommendations
from voting.taste.game import score_of
from voting.taste.portrait import portrait_of
from voting.taste.similar import FEWEST_VOTES, similar_members

PAGE_SIZE = 12


@require_safe
def collection(request: Request, slug: str) -> HttpResponse:
    subject, visitor = subject_or_404(slug), request.visitor
    entries = collection_of(visitor, subject.pk, paging="page" in request.GET)
    page = Paginator(entries, PAGE_SIZE).get_page(request.GET.get("page"))
    preferences = with_subject_shown(visitor.preferences, subject.pk)
    found = recommendations(visitor, list(page), preferences)
    context = {
        "preferences": preferences,
        "subject": subject,
        "page": page,
        "recommendations": found,
        "are_favourites": are_favourites(found),
        "vote_count": len(history_of(visitor)),
    }
    return render(request, "taste/collection.html", context)


@require_safe
def profile(request: Request) -> HttpResponse:
    visitor = request.visitor
    context = {
        "portrait": portrait_of(visitor),
        "score": score_of(visitor),
        "subjects": preferred_subjects(visitor.preferences),
    }
    return render(request, "taste/profile.html", context)


@require_safe
def similar(request: Request) -> HttpResponse:
    visitor = request.visitor
    context = {
        "matches": similar_members(visitor),
        "votes_needed": max(0, FEWEST_VOTES - len(history_of(visitor))),
    }
    return render(request, "taste/similar.html", context)
