"""The views for arriving at an item, voting on it and undoing the vote."""

from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from content.display import item_or_404, item_with_id
from content.subjects import subject_or_404
from directory.redirects import topic_or_404
from members.visitors import Request
from runtime.repeats import safe_to_repeat
from runtime.reversing import is_local_path
from voting.casting import cast_from, typed_vote
from voting.history import history_of
from voting.looking_ahead import planned_id
from voting.next_item import Offer, unvoted_count
from voting.rounds import Round, Stream
from voting.trail import Trail
from voting.views.page import Previous, vote_page


@require_safe
def stream(request: Request) -> HttpResponse:
    return resume(request, Stream.for_request(request))


@require_safe
def subject(request: Request, slug: str) -> HttpResponse:
    return resume(request, Round(subject_or_404(slug)))


@require_safe
def topic(request: Request, topic_id: int) -> HttpResponse:
    return resume(request, Round(None, topic_or_404(topic_id).pk))


@require_safe
def item(request: Request, item_id: int) -> HttpResponse:
    previous_id = Trail(request).vote_before(item_id)
    value = history_of(request.visitor).value_for(previous_id) if previous_id else None
    shown = item_or_404(item_id, request.member)
    if shown.pk != item_id:
        return HttpResponseRedirect(shown.get_absolute_url())
    voted = item_with_id(previous_id) if value else None
    previous = Previous(voted, value) if value and voted and voted.is_published else None
    round_ = Round.of(request, shown)
    return vote_page(request, round_, shown, previous)


@safe_to_repeat
@require_POST
def vote(request: Request, item_id: int) -> HttpResponse:
    receipt = cast_from(request, item_id, typed_vote(request))
    if back := _way_back(request):
        return back
    round_, trail = Round.of(request, receipt.item), Trail(request)
    planned = planned_id(request, request.visitor, receipt.value)
    offer = round_.advance(request.visitor, trail, receipt.item.pk, planned) or Offer(receipt.item)
    next_url = offer.item.get_absolute_url() + round_.query
    if request.htmx:
        # One request instead of two: the next page comes back with its URL.
        response = vote_page(request, round_, offer.item, Previous(receipt.item, receipt.value))
        response["HX-Push-Url"] = next_url
    else:
        response = _see_other(next_url)
    trail.save(response)
    return response


def resume(request: Request, round_: Round) -> HttpResponse:
    trail = Trail(request)
    offer = round_.resume(request.visitor, trail)
    if offer is None:
        context = {"subject": round_.subject, "left_elsewhere": unvoted_count(request.visitor)}
        return render(request, "voting/empty.html", context)
    response = HttpResponseRedirect(offer.item.get_absolute_url() + round_.query)
    trail.save(response)
    return response


def _way_back(request: Request) -> HttpResponse | None:
    """A redirect to the form's `next` URL, if it has one on this site."""
    next_url = request.POST.get("next", "")
    return _see_other(next_url[:2000]) if is_local_path(next_url) else None


def _see_other(next_url: str) -> HttpResponse:
    return HttpResponseRedirect(next_url, status=303)
