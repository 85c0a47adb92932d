"""A visitor's own votes, which they can change or withdraw without losing their place."""

from dataclasses import dataclass
from datetime import UTC, datetime

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from content.display import items_for
from content.models import Item
from members.visitors import Request
from voting.casting import cast_from, typed_vote, withdraw_from
from voting.history import History, history_of
from voting.models import Vote
from voting.undoing import FormerVote, StaleVote, is_last_change, version_of, vote_as_seen

PAGE_SIZE = 12


@dataclass(frozen=True)
class PastVote:
    item_id: int
    # None once it is no longer public; the vote can still be withdrawn.
    item: Item | None
    value: int
    cast_at: datetime
    version: str
    # What it was before the change or withdrawal that led to this page.
    former: FormerVote | None
    is_withdrawn: bool


@require_safe
def history(request: Request) -> HttpResponse:
    """`item` opens the page with that item's vote, and `was` offers to undo what was done to it."""
    visitor = request.visitor
    standing = votes = history_of(visitor)
    former = FormerVote.unsigned(request.GET.get("was", ""), visitor)
    if former and standing.value_for(former.item_id) is None:
        votes = standing.with_votes(standing.revision, [former[:3]])
    elif former and not is_last_change(visitor, former):
        former = None
    number = request.GET.get("page") or _page_with(votes, request.GET.get("item", ""))
    page = Paginator(range(len(votes))[::-1], PAGE_SIZE).get_page(number)
    item_ids = votes.item_ids[list(page)].tolist()
    items = {item.pk: item for item in items_for(item_ids)}
    past_votes = [
        PastVote(
            item_id,
            items.get(item_id),
            int(votes.values[position]),
            datetime.fromtimestamp(votes.times[position], UTC),
            version_of(visitor, item_id),
            former if former and former.item_id == item_id else None,
            is_withdrawn=standing.value_for(item_id) is None,
        )
        for position, item_id in zip(page, item_ids, strict=True)
    ]
    context = {"page": page, "votes": past_votes, "vote_count": len(standing)}
    return render(request, "voting/history.html", context)


@require_POST
def change(request: Request, item_id: int) -> HttpResponse:
    if vote := _vote_on_the_page(request, item_id):
        if typed_vote(request) != vote.value:
            cast_from(request, vote.item_id, typed_vote(request), at=vote.time)
            return back_to_row(request, vote.item_id, vote)
        messages.info(request, _("That is your vote already."))
    return back_to_row(request, item_id)


@require_POST
def withdraw(request: Request, item_id: int) -> HttpResponse:
    if vote := _vote_on_the_page(request, item_id):
        withdraw_from(request, vote.item_id)
        return back_to_row(request, vote.item_id, vote)
    return back_to_row(request, item_id)


def back_to_row(request: Request, item_id: int, was: Vote | None = None) -> HttpResponse:
    query = {"item": str(item_id)}
    if was:
        former = FormerVote(item_id, was.value, was.time, was.origin)
        query["was"] = former.signed_for(request.visitor)
    row = reverse("voting:history", query=query, fragment=f"item-{item_id}")
    return HttpResponseRedirect(row, status=303)


def _vote_on_the_page(request: Request, item_id: int) -> Vote | None:
    try:
        return vote_as_seen(request.visitor, item_id, request.POST.get("version"))
    except StaleVote as refusal:
        messages.warning(request, refusal.message)
        return None


def _page_with(votes: History, item_id: str) -> int:
    newest_first = list(map(str, votes.item_ids[::-1].tolist())) if item_id else []
    return newest_first.index(item_id) // PAGE_SIZE + 1 if item_id in newest_first else 1
