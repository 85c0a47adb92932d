"""The vote page: an item, the ballot, and how the previous vote went."""

from dataclasses import dataclass
from typing import NamedTuple

from django.http import HttpResponse

from content.display import is_veiled, title_for
from content.models import Item, Kind
from members.context import frame_of
from members.visitors import Request
from runtime.stencils import render_by_stencil
from voting.history import history_of
from voting.perception import perceive
from voting.rounds import Round


@dataclass(frozen=True)
class Previous:
    item: Item
    value: int


class SubjectLabel(NamedTuple):
    """Unlike the model, it compares unequal after a change of name."""

    slug: str
    name: str
    language: str


def vote_page(
    request: Request, round_: Round, item: Item, previous: Previous | None
) -> HttpResponse:
    visitor, subject = request.visitor, item.subject
    my_vote = history_of(visitor).value_for(item.pk)
    is_reply = request.method == "POST"
    shape = {
        "subject": SubjectLabel(subject.slug, subject.name, subject.language),
        "query": round_.query,
        "is_reply": is_reply,
        "has_previous": previous is not None,
        "my_vote": my_vote,
        "exhausted": my_vote is not None and not round_.has_news(visitor),
        "own": request.member is not None and item.uploader_id == request.member.pk,
        "veiled": is_veiled(item, visitor.preferences),
        "published": item.is_published,
        "is_text": item.kind == Kind.TEXT,
        "has_source": bool(item.source),
        "has_uploader": item.uploader_id is not None,
        "title_opens_body": item.title_opens_body,
        "is_favourite": item.pk in visitor.favourites,
    }
    context = shape | {
        "item": item,
        "title": title_for(item, visitor.preferences),
        "address": item.get_absolute_url(),
        "previous": previous,
        "previous_title": previous and title_for(previous.item, visitor.preferences),
        "previous_address": previous and previous.item.get_absolute_url(),
    }
    if is_reply and (token := request.POST.get("csrfmiddlewaretoken")):
        # It has just been checked, and masking a new one costs a twentieth of the request.
        context["csrf_token"] = token
    perceive(request, context)
    return render_by_stencil(request, "voting/item.html", shape | frame_of(request), context)
