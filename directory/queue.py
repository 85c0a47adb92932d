"""The editors' queue: suggestions, complaints and changed pages, then the least certain filings."""

from operator import itemgetter
from typing import Any

from django.db.models import Q, QuerySet

from content.models import Status
from directory.models import Filing, Link, LinkStatus, Review

COUNTED = 200

Place = tuple[type[Filing] | type[Link], int]


def queued() -> list[Place]:
    """The first COUNTED documents."""
    rows = [
        ((-review, confidence), model, pk)
        for model in (Filing, Link)
        for review, confidence, pk in _first_of(model)
    ]
    return [(model, pk) for _, model, pk in sorted(rows, key=itemgetter(0))[:COUNTED]]


def document_at(place: Place) -> Filing | Link | None:
    model, pk = place
    related = "suggested_by" if model is Link else "item"
    return model.objects.select_related(related).filter(pk=pk).first()


def _first_of(model: type[Filing | Link]) -> QuerySet[Any, Any]:
    documents = (_links() if model is Link else _filings()).order_by("-review", "confidence", "pk")
    return documents.values_list("review", "confidence", "pk")[:COUNTED]


def _filings() -> QuerySet[Filing]:
    # Asked for the published, SQLite would start from the items and sort them all.
    hidden = [status for status in Status if status != Status.PUBLISHED]
    return Filing.objects.filter(~Q(item__status__in=hidden), review__gt=Review.NONE)


def _links() -> QuerySet[Link]:
    """A banned member's suggestions stay out of the way, as in the moderators' queue."""
    in_good_standing = Q(suggested_by=None) | Q(suggested_by__is_active=True)
    waiting = Q(status=LinkStatus.WAITING) & in_good_standing
    return Link.objects.filter(Q(status=LinkStatus.LISTED) | waiting, review__gt=Review.NONE)
