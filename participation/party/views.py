from collections.abc import Callable
from contextlib import suppress
from functools import wraps

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from members.visitors import Request, stored_visitor
from participation.party import answering, flow, guests
from participation.party.codes import party_or_404
from participation.party.forms import CaptionForm, HostForm, JoinForm, PickForm, VoteForm
from participation.party.models import FEWEST_PLAYERS, Guest, Party
from participation.party.pages import render_room
from participation.party.posting import post_party_caption, postable_captions
from participation.party.room import Room, Task, guest_at
from runtime.client_ips import client_key
from runtime.limits import HOUR, MINUTE, RateLimit
from runtime.outages import unless_outage
from runtime.refusals import Refusal
from runtime.repeats import safe_to_repeat
from voting.casting import cast_from

NEW_PARTIES = RateLimit("parties", 30, HOUR)
MOVES = RateLimit("party-moves", 60, MINUTE)

FORMS: dict[Task, type[forms.Form]] = {
    "vote": VoteForm,
    "guess": VoteForm,
    "write": CaptionForm,
    "pick": PickForm,
}

Action = Callable[..., Room]


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: Request) -> HttpResponse:
    """Host a party, or find one by its code."""
    form = HostForm(request.visitor.preferences, request.POST if request.method == "POST" else None)
    if form.is_valid():
        NEW_PARTIES.hit(client_key(request))
        return redirect(
            guests.host(stored_visitor(request), language=get_language(), **form.cleaned_data)
        )
    problem = ""
    if code := request.GET.get("code", "").strip():
        try:
            return redirect(party_or_404(request, code))
        except Http404 as error:
            problem = str(error)
    theirs = Party.objects.filter(guests__visitor=request.visitor.pk or 0, guests__is_removed=False)
    parties = theirs.order_by("-changed_at")[:3]
    context = {"form": form, "code": code, "problem": problem, "parties": parties}
    return render(request, "party/start.html", context)


@require_safe
def room(request: Request, code: str) -> HttpResponse:
    return _show(request, code, "party/room.html")


@require_safe
def state(request: Request, code: str) -> HttpResponse:
    """The room without the page around it, for its script."""
    return _show(request, code, "party/parts.html")


@safe_to_repeat
@require_POST
def join(request: Request, code: str) -> HttpResponse:
    party, form = party_or_404(request, code), JoinForm(request.POST)
    if not form.is_valid():
        return _door(request, party, form)
    visitor = stored_visitor(request)
    MOVES.hit(visitor.pk)
    try:
        joined = guests.join(party, visitor, form.cleaned_data["name"])
    except Refusal as refusal:
        form.add_error("name", refusal.message)
        return _door(request, party, form)
    flow.catch_up(joined, [visitor])
    return redirect(party)


def guest_action(action: Action) -> Callable[..., HttpResponse]:
    """Makes a view for guests. It answers a script with the room, and a form with a redirect."""

    @safe_to_repeat
    @require_POST
    @wraps(action)
    def view(request: Request, code: str, **arguments: object) -> HttpResponse:
        me, notice = guest_at(request.visitor, code), ""
        if me is None:
            return redirect("party:room", code)
        try:
            after = action(request, me, **arguments)
        except Refusal as refusal:
            after, notice = Room(me.party), refusal.message
        if request.headers.get("X-Requested-With") == "fetch":
            return _render(request, after, "party/parts.html", notice)
        if notice:
            messages.warning(request, notice)
        return redirect(me.party)

    return view


@guest_action
def answer(request: Request, me: Guest) -> Room:
    task: Task = next((task for task in FORMS if task == request.POST.get("task")), "vote")
    form = FORMS[task](request.POST)
    if not form.is_valid():
        raise Refusal(str(form.errors["value"][0]))
    seen, value = request.POST.get("seen", ""), form.cleaned_data["value"]
    after, is_new = answering.answer(me.party, me.visitor_id, seen, task, value)
    if is_new and task == "vote" and after.item:
        # The item may have gone this instant. The party's vote stands all the same.
        with suppress(Http404):
            cast_from(request, after.item.pk, value)
    return after


@guest_action
def control(request: Request, me: Guest) -> Room:
    """Anyone may set the party going. Only those who lead it may hurry or stop it."""
    MOVES.hit(me.visitor_id)
    now, move = Room(me.party), request.POST.get("move")
    if move == "back":
        return answering.come_back(me.party, me.visitor_id)
    if move == "resume":
        return flow.set_paused(now, False)
    if move == "start":
        if len(now.players) < FEWEST_PLAYERS:
            raise Refusal(_("A party needs at least two players."))
        return now if now.round else flow.next_round(now)
    if not now.may_lead(me):
        raise Refusal(_("Only the host or the first player can do that."))
    if move == "pause":
        return flow.set_paused(now, True)
    if move == "finish":
        return flow.finish(now)
    is_current = move == "skip" and now.round and request.POST.get("seen") == now.seen
    return flow.skip(now) if is_current else now


@guest_action
def remove(request: Request, me: Guest) -> Room:
    now = Room(me.party)
    if not now.may_lead(me):
        raise Refusal(_("Only the host or the first player can do that."))
    for player in now.players:
        if str(player.pk) == request.POST.get("guest") and not (player.is_host or player == me):
            return guests.leave(me.party, player.pk, for_good=True)
    return now


@safe_to_repeat
@require_POST
def leave(request: Request, code: str) -> HttpResponse:
    if me := guest_at(request.visitor, code):
        guests.leave(me.party, me.pk)
    return redirect("party:start")


@login_required
@require_POST
def post_winner(request: Request, code: str) -> HttpResponse:
    """Post one of their own winning captions. Nobody else may: it was written for the party."""
    assert request.member
    for caption in postable_captions(request.visitor).filter(round__party__code=code):
        if str(caption.pk) == request.POST.get("caption"):
            try:
                item = post_party_caption(caption, request.member)
            except ValidationError as error:
                messages.warning(request, " ".join(error.messages))
            else:
                waits = _("A moderator will look at it first.")
                messages.success(request, _("Posted!") if item.is_published else waits)
    return redirect("party:room", code)


def _show(request: Request, code: str, template: str) -> HttpResponse:
    if me := guest_at(request.visitor, code):
        return _render(request, Room(me.party), template)
    party = party_or_404(request, code)
    return _door(request, party) if party.code == code else redirect(party)


def _render(request: Request, now: Room, template: str, notice: str = "") -> HttpResponse:
    if request.visitor.pk in now.guests:
        with unless_outage():
            now = flow.catch_up(now, now.viewers_at(request.visitor))
    if me := now.guests.get(request.visitor.pk):
        return render_room(request, now, me, template, notice)
    return _door(request, now.party)


def _door(request: Request, party: Party, form: JoinForm | None = None) -> HttpResponse:
    """It shows nothing of the party, since they have yet to show the party anything."""
    form = form or JoinForm(initial={"name": request.member and request.member.username})
    is_removed = party.guests.filter(visitor=request.visitor.pk or 0, is_removed=True).exists()
    context = {"party": party, "form": form, "is_removed": is_removed}
    return render(request, "party/door.html", context)
