"""Answering a challenge, and the comparison that both people then see."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from agent.encounter import encounter_of
from members.visitors import Request
from participation.challenges import replying
from participation.challenges.comparison import Comparison
from participation.challenges.forms import NameForm
from participation.challenges.models import Challenge, Reply
from participation.challenges.rounds import Round, answered_by, rounds_of
from participation.challenges.views.maker import overview
from runtime.outages import unless_outage
from voting.casting import typed_vote
from voting.history import history_of


@require_http_methods(["GET", "HEAD", "POST"])
def challenge(request: Request, key: str) -> HttpResponse:
    """The link that is sent: an invitation, then each round, then the way to the comparison."""
    found = Challenge.objects.open().filter(key=key).first()
    if found is None:
        return render(request, "challenges/closed.html", {"is_withdrawn": False}, status=404)
    if found.maker_id == request.visitor.pk:
        return overview(request, found)
    rounds = rounds_of(found, request.visitor)
    reply = Reply.objects.filter(challenge=found, friend=request.visitor.pk or 0).first()
    if reply is None:
        return _invite(request, found, rounds)
    if reply.is_withdrawn:
        return render(request, "challenges/closed.html", {"is_withdrawn": True})
    if reply.finished:
        return redirect(reply)

    rounds = answered_by(reply, rounds)
    current = next((each for each in rounds if each.is_left), None)
    if current is None:
        if not reply.guesses:
            return _invite(request, found, rounds)
        with unless_outage():
            replying.finish(reply)
        return redirect(reply)
    if request.method == "POST":
        _move(request, reply, current)
        return HttpResponseRedirect(request.path, status=303)
    return _ask(request, found, rounds, current)


@require_safe
def comparison(request: Request, reply_id: int) -> HttpResponse:
    visitor = request.visitor
    shown_to_them = Reply.objects.shown().filter(challenge__maker=visitor.pk or 0)
    replies = Reply.objects.filter(
        Q(friend=visitor.pk or 0, is_withdrawn=False) | Q(pk__in=shown_to_them),
        challenge__in=Challenge.objects.open(),
    )
    reply = get_object_or_404(replies.select_related("challenge"), pk=reply_id)
    compared = Comparison(answered_by(reply, rounds_of(reply.challenge, visitor)))
    encounter_of(request).situation.moment = f"challenge_{compared.agreement}"
    context = {"reply": reply, "compared": compared, "is_friend": reply.friend_id == visitor.pk}
    return render(request, "challenges/comparison.html", context)


@require_POST
def withdraw(request: Request, reply_id: int) -> HttpResponse:
    replying.withdraw(get_object_or_404(Reply, pk=reply_id, friend=request.visitor.pk or 0))
    messages.success(request, _("Your answers are erased. Your votes still count, in private."))
    return redirect("challenges:mine")


def _invite(request: Request, found: Challenge, rounds: list[Round]) -> HttpResponse:
    count = sum(each.is_left for each in rounds)
    form = NameForm(request.member, request.POST if request.method == "POST" else None)
    # A round's form, sent after signing in to another account, is not that account's consent.
    if count and "accept" in request.POST and form.is_valid():
        replying.accept(request, found, form.given_name)
        return redirect(found)
    encounter_of(request).situation.moment = "challenge_invited"
    context = {"challenge": found, "form": form, "count": count, "left_out": len(rounds) - count}
    return render(request, "challenges/invitation.html", context)


def _is_voting(request: Request, current: Round) -> bool:
    is_own = current.item and current.item.uploader_id == (request.visitor.member_id or 0)
    return current.friends_vote is None and not is_own


def _step(request: Request, current: Round) -> str:
    """Forms carry it, so that a stale page cannot answer for another item."""
    return f"{'vote' if _is_voting(request, current) else 'guess'}-{current.position}"


def _move(request: Request, reply: Reply, current: Round) -> None:
    if not current.item or request.POST.get("step") != _step(request, current):
        messages.info(request, _("That page was out of date. This is where you are."))
    elif _is_voting(request, current):
        replying.vote(request, reply, current.position, current.item, typed_vote(request))
    else:
        replying.guess(reply, current.position, typed_vote(request))


def _ask(request: Request, found: Challenge, rounds: list[Round], current: Round) -> HttpResponse:
    is_voting = _is_voting(request, current)
    earlier = [each for each in rounds[: current.position] if each.guess is not None]
    previous = earlier[-1] if earlier and (is_voting or current.friends_vote is None) else None
    moment = "playing" if previous is None else "hit" if previous.is_hit else "miss"
    encounter_of(request).situation.moment = f"challenge_{moment}"
    context = {
        "challenge": found,
        "states": [each.state for each in rounds],
        "round": current,
        "previous": previous,
        "is_voting": is_voting,
        "step": _step(request, current),
        "earlier_vote": current.item and history_of(request.visitor).value_for(current.item.pk),
    }
    return render(request, "challenges/round.html", context)
