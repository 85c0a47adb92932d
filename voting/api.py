from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from django.http import HttpResponse
from django.utils.translation import gettext as _
from ninja import Field, Query, Router, Schema

from content.display import items_for
from content.schemas import ItemOut, ItemPage, describe
from content.subjects import subject_or_404
from content.visibility import with_subject_shown
from members.visitors import Request
from runtime.api import PROBLEMS, WHOLE, Id, Paged, Paging, Problem
from runtime.refusals import Refusal
from voting.casting import cast_from, withdraw_from
from voting.history import history_of
from voting.item_pools import pool_of
from voting.rankings import ranking
from voting.rounds import Round, Stream
from voting.trail import Trail

router = Router(tags=["voting"])


class NextOut(ItemOut):
    again: bool = Field(description="Nothing new is left: you voted on this one longest ago.")


class VoteIn(Schema):
    item: Annotated[Id, Field(strict=True), WHOLE]
    value: Annotated[int, Field(ge=1, le=10, strict=True), WHOLE]


class ReceiptOut(Schema):
    item: int
    value: int
    votes: int
    average: float | None
    score: float
    histogram: list[int]


class VoteOut(Schema):
    item: int
    value: int
    time: datetime


class VotePage(Paged):
    results: list[VoteOut]


@router.get("/next", response={200: NextOut, PROBLEMS: Problem})
def next_item(request: Request, response: HttpResponse, subject: str = "") -> dict[str, object]:
    """Your next item in a subject, or in any. It stays the same until you vote on it."""
    trail = Trail(request)
    round_ = Round(subject_or_404(subject)) if subject else Stream.for_request(request)
    offer = round_.resume(request.visitor, trail)
    if offer is None and subject:
        raise Refusal(_("This subject has nothing for you yet."), status=404)
    if offer is None:
        raise Refusal(_("Nothing to vote on"), status=404)
    trail.save(response)
    preferences = with_subject_shown(request.visitor.preferences, offer.item.subject_id)
    return describe(offer.item, preferences) | {"again": offer.again}


@router.get("/items", response={200: ItemPage, PROBLEMS: Problem})
def items(
    request: Request,
    subject: str,
    paging: Query[Paging],
    order: Literal["new", "best", "worst"] = "new",
) -> dict[str, Any]:
    """A subject's items. `best` and `worst` list up to 1,000 of those that have votes."""
    subject_id = subject_or_404(subject).pk
    preferences = with_subject_shown(request.visitor.preferences, subject_id)
    if order == "new":
        pool = pool_of(subject_id)
        ids = pool.ids[pool.visible_mask(preferences)][::-1]
    else:
        ids = ranking(subject_id, preferences, best=order == "best")
    found = items_for(ids[paging.window].tolist(), preferences)
    return paging.of([describe(item, preferences) for item in found], len(ids))


@router.post("/votes", response={200: ReceiptOut, PROBLEMS: Problem})
def cast_vote(request: Request, vote: VoteIn) -> dict[str, object]:
    """Cast a vote, or change it. Send the `csrftoken` cookie's value as `X-CSRFToken`."""
    item = cast_from(request, vote.item, vote.value).item
    return describe(item, request.visitor.preferences) | {"item": item.pk, "value": vote.value}


@router.get("/votes", response={200: VotePage, PROBLEMS: Problem})
def votes(request: Request, paging: Query[Paging]) -> dict[str, Any]:
    """Your own votes, newest first."""
    history = history_of(request.visitor)
    columns = (history.item_ids, history.values, history.times)
    rows = zip(*[column[::-1][paging.window].tolist() for column in columns], strict=True)
    results = [
        {"item": item, "value": value, "time": datetime.fromtimestamp(time, UTC)}
        for item, value, time in rows
    ]
    return paging.of(results, len(history))


@router.delete("/votes/{item_id}", response={204: None, PROBLEMS: Problem})
def withdraw_vote(request: Request, item_id: Id) -> HttpResponse:
    if not withdraw_from(request, item_id):
        raise Refusal(_("You have not voted on this item."), status=404)
    return HttpResponse(status=204)
