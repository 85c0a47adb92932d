"""The home page: an item to vote on, what has arrived, and the subjects."""

from dataclasses import dataclass

import numpy as np
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from agent.encounter import encounter_of
from content.display import items_for
from content.models import Item, Subject
from content.subjects import preferred_subjects
from members.visitors import Request
from voting.history import history_of
from voting.item_pools import pool_of
from voting.listing import arrivals
from voting.next_item import unvoted
from voting.rounds import Stream
from voting.trail import Trail

ARRIVALS_NAMED = 3


@dataclass(frozen=True)
class SubjectSummary:
    subject: Subject
    item_count: int
    unvoted_count: int


@dataclass(frozen=True)
class News:
    since: int
    count: int
    newest: list[Item]


@require_safe
def home(request: Request) -> HttpResponse:
    visitor, stream, trail = request.visitor, Stream.for_request(request), Trail(request)
    subjects = preferred_subjects(visitor.preferences)
    subjects.sort(key=lambda subject: subject.language != request.LANGUAGE_CODE)
    pools = [pool_of(subject.pk) for subject in subjects]
    doors = [
        SubjectSummary(subject, len(pool), int(np.count_nonzero(unvoted(visitor, pool))))
        for subject, pool in zip(subjects, pools, strict=True)
    ]
    offer = stream.resume(visitor, trail)
    context = {
        "doors": doors,
        "vote_count": len(history_of(visitor)),
        "item": offer.item if offer and not offer.again else None,
        "query": stream.query,
        "news": _news(request),
    }
    response = render(request, "voting/home.html", context)
    if context["item"]:
        trail.save(response)
    return response


def _news(request: Request) -> News | None:
    """In a browser that is new to them, their latest vote stands in for their last visit."""
    times = history_of(request.visitor).times
    since = encounter_of(request).last_visit() or (int(times[-1]) if len(times) else 0)
    if not since:
        return None
    arrived = arrivals(request.visitor, since)
    ids = [cursor.item_id for cursor in arrived.newest(ARRIVALS_NAMED)]
    return News(since, len(arrived), items_for(ids, request.visitor.preferences))
