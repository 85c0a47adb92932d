"""Voting on an item in a list, and undoing it, without leaving the list."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from django.contrib import messages
from django.http import Http404, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST
from django_htmx.http import reselect, retarget

from content.display import item_or_404
from content.models import Item
from members.visitors import Request
from runtime.limits import TooFast
from runtime.refusals import Refusal
from runtime.repeats import safe_to_repeat
from runtime.reversing import url
from voting.casting import cast_from, typed_vote
from voting.history import history_of
from voting.perception import perceive_vote
from voting.undoing import undo_vote, version_of, vote_as_seen


@dataclass(frozen=True)
class ListEntry:
    item: Item
    vote: int | None
    is_own: bool
    # Of the vote that they have just cast, for its Undo button.
    version: str = ""


def entries_for(request: Request, items: Sequence[Item]) -> list[ListEntry]:
    voted = request.GET.get("voted")
    return [_entry(request, item, just_voted=str(item.pk) == voted) for item in items]


@safe_to_repeat
@require_POST
def vote(request: Request, item_id: int) -> HttpResponse:
    """The form's Undo button sends `undo`, the version of the vote that its page showed."""
    voted = None
    try:
        if version := request.POST.get("undo"):
            undo_vote(request, vote_as_seen(request.visitor, item_id, version))
        else:
            voted = cast_from(request, item_id, typed_vote(request)).item
        item = voted or item_or_404(item_id)
    except TooFast:
        raise  # The page offers to try again.
    except Http404 as gone:
        return _refused(request, item_id, Refusal(str(gone), status=404))
    except Refusal as refusal:
        return _refused(request, item_id, refusal)
    if not request.htmx:
        return _back_to_list(request, item_id, voted)
    return _fragment(request, _entry(request, item, just_voted=voted is not None))


def _entry(request: Request, item: Item, *, just_voted: bool) -> ListEntry:
    value = history_of(request.visitor).value_for(item.pk)
    is_own = request.member is not None and item.uploader_id == request.member.pk
    if not (just_voted and value):
        return ListEntry(item, value, is_own)
    perceive_vote(request, item, value)
    return ListEntry(item, value, is_own, version_of(request.visitor, item.pk))


def _refused(request: Request, item_id: int, refusal: Refusal) -> HttpResponse:
    if request.htmx:
        return _fragment(request, None, refusal)
    messages.warning(request, refusal.message)
    return _back_to_list(request, item_id, None)


def _fragment(
    request: Request, entry: ListEntry | None, refusal: Refusal | None = None
) -> HttpResponse:
    """It replaces the form, or only its result if refused. Any other reply replaces the page."""
    page = _list_url(request)
    context = {
        "entry": entry,
        "refusal": refusal,
        "this_page": page,
        "hides_averages": urlsplit(page).path == url("voting:new"),
    }
    status = refusal.status if refusal else 200
    response = render(request, "voting/list_vote.html", context, status=status)
    if refusal:
        return reselect(retarget(response, "find .outcome"), ".outcome")
    return reselect(retarget(response, "closest .list-vote"), ".list-vote")


def _back_to_list(request: Request, item_id: int, voted: Item | None) -> HttpResponse:
    page = urlsplit(_list_url(request))
    query = QueryDict(page.query, mutable=True)
    if voted:
        query["voted"] = str(voted.pk)
    return HttpResponseRedirect(f"{page.path}?{query.urlencode()}#item-{item_id}", status=303)


def _list_url(request: Request) -> str:
    asked = request.POST.get("next", "")[:4000]
    is_list = asked.partition("?")[0] in (url("voting:new"), url("voting:top"))
    return asked if is_list and asked.isprintable() else url("voting:new")
