"""The vote page: an item, the ballot, and how the previous vote went."""

from dataclasses import dataclass

from django.http import HttpResponse
from django.shortcuts import render

from content.favourites.saving import favourite_ids
from content.models import Item
from content.visibility import is_veiled
from directory.redirects import current_topic
from members.visitors import Request
from runtime.templating.backend import CSRF_INPUT
from voting.history import history_of
from voting.looking_ahead import has_pictures
from voting.next_item import unvoted_count
from voting.perception import perceive
from voting.rounds import Round
from voting.undoing import version_of


@dataclass(frozen=True)
class Previous:
    item: Item
    value: int


def vote_page(
    request: Request, round_: Round, item: Item, previous: Previous | None
) -> HttpResponse:
    visitor = request.visitor
    my_vote = history_of(visitor).value_for(item.pk)
    exhausted = my_vote is not None and not round_.has_news(visitor)
    context = {
        "item": item,
        "previous": previous,
        "previous_version": previous and version_of(visitor, previous.item.pk),
        "round_topic": round_.topic_id and current_topic(round_.topic_id),
        "query": round_.query,
        "is_reply": request.method == "POST",
        "my_vote": my_vote,
        "looks_ahead": has_pictures(round_),
        "exhausted": exhausted,
        "left_elsewhere": unvoted_count(visitor) if exhausted else 0,
        "own": request.member is not None and item.uploader_id == request.member.pk,
        "veiled": is_veiled(item, visitor.preferences),
        "is_favourite": item.pk in favourite_ids(visitor),
    }
    if token := request.POST.get("csrfmiddlewaretoken"):
        # It has just been checked, and masking a new one costs a twentieth of the request.
        context["csrf_input"] = CSRF_INPUT.format(token)
    perceive(request, context)
    return render(request, "voting/item.html", context)
