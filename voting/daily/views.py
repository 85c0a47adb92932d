from datetime import UTC

from django.contrib import messages
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.timesince import timeuntil
from django.utils.translation import get_language, get_language_info
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from agent.conditions import SMALLEST_CROWD
from agent.encounter import encounter_of
from members.models import SiteSettings
from members.visitors import Request
from runtime.outages import unless_outage
from runtime.reversing import absolute_url, url
from voting.casting import typed_vote
from voting.daily import answering
from voting.daily.editions import edition_of, languages_for
from voting.daily.models import Answer, Completion, Edition
from voting.daily.play import Play, Round
from voting.daily.progress import DAY, completions_today, streak_of
from voting.daily.sharing import result_text


@require_http_methods(["GET", "HEAD", "POST"])
def today(request: Request) -> HttpResponse:
    """The invitation to play, or the way back to today's play. `?in=` names a language."""
    visitor, day = request.visitor, SiteSettings.current().today()
    languages = languages_for(visitor.preferences, get_language())
    asked = request.POST.get("in") or request.GET.get("in")
    if asked in languages:
        languages.sort(key=lambda code: code != asked)
    begun = _begun_by(request)
    for edition in begun:
        if edition.day == day and (asked not in languages or asked == edition.language):
            return redirect(edition)
    if request.method == "POST":
        drawn = edition_of(day, languages[0]) if languages else None
        return redirect(drawn or "daily:today")
    streak = streak_of(visitor, day)
    if streak.current > 1:
        _tell_freddy(request, "streak")
    context = {
        "day": day,
        "languages": _named(languages),
        "streak": streak,
        "yesterday": next((Play(each, visitor) for each in begun if each.day < day), None),
        "players": completions_today().values("visitor").distinct().count(),
    }
    return render(request, "daily/start.html", context)


@require_safe
def edition(request: Request, edition_id: int) -> HttpResponse:
    """The next round, and after the last one the result."""
    play = _settled_play(request, edition_id)
    if play.next_round:
        return redirect(play.next_round.question)
    site = SiteSettings.current()
    day = site.today()
    if not play.played and play.edition.day < day:
        messages.info(request, _("That day is over. Here are today’s five."))
        return redirect("daily:today")
    languages = languages_for(request.visitor.preferences, get_language())
    streak = streak_of(request.visitor, day)
    link = absolute_url(request, f"{url('daily:today')}?in={play.edition.language}")
    _tell_freddy(request, _outcome(play))
    context = {
        "play": play,
        "streak": streak,
        "is_today": play.edition.day >= day,
        "wait": timeuntil(site.midnight(day + DAY).astimezone(UTC)),
        "players": Completion.objects.filter(edition=play.edition).count(),
        "result": result_text(play, streak, link),
        "other_languages": _named([code for code in languages if code != play.edition.language]),
        "smallest_crowd": SMALLEST_CROWD,
    }
    return render(request, "daily/result.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def play_round(request: Request, edition_id: int, position: int) -> HttpResponse:
    """Asks for the vote, then for the guess, and then shows how good that was."""
    play = _settled_play(request, edition_id)
    if not 1 <= position <= len(play.rounds):
        raise Http404
    round_ = play.rounds[position - 1]
    if request.method == "POST":
        _answer(request, play, round_)
        return HttpResponseRedirect(request.path, status=303)
    if not round_.shown_item or not (round_.is_played or play.is_open):
        return redirect(play.edition)
    context = {"play": play, "round": round_, "item": round_.item, "smallest_crowd": SMALLEST_CROWD}
    if round_.is_played:
        _tell_freddy(request, round_.grade.name if round_.grade else "no_crowd")
        return render(request, "daily/reveal.html", context)
    is_voting = round_.takes_vote and (not round_.pending_vote or "again" in request.GET)
    _tell_freddy(request, "voting" if is_voting else "guessing")
    return render(request, "daily/round.html", context | {"is_voting": is_voting})


def _answer(request: Request, play: Play, round_: Round) -> None:
    if round_.is_played:
        messages.info(request, _("You have played this round already."))
    elif not play.is_open or not (item := round_.shown_item):
        messages.info(request, _("That round can no longer be played."))
    elif "guess" not in request.POST:
        if round_.takes_vote:
            answering.note_vote(request, round_, item, typed_vote(request))
    elif round_.pending_vote or not round_.takes_vote:
        answering.make_guess(request, round_, item, answering.typed_guess(request))
        answering.settle(Play(play.edition, request.visitor))


def _settled_play(request: Request, edition_id: int) -> Play:
    play = Play(get_object_or_404(Edition, pk=edition_id), request.visitor)
    with unless_outage():
        answering.settle(play)
    return play


def _begun_by(request: Request) -> list[Edition]:
    """Today's and yesterday's, the latest first."""
    answers = Answer.objects.filter(visitor=request.visitor.pk or 0)
    recent = Edition.objects.filter(day__gte=SiteSettings.current().today() - DAY)
    begun = recent.filter(Exists(answers.filter(question__edition=OuterRef("pk"))))
    return sorted(begun, key=lambda each: (each.day, each.language == get_language()), reverse=True)


def _outcome(play: Play) -> str:
    if not play.possible_points:
        return "sealed" if play.waiting_count else ""
    if play.points == play.freddys_points:
        return "tied"
    return "won" if play.points > play.freddys_points else "lost"


def _tell_freddy(request: Request, moment: str) -> None:
    encounter_of(request).situation.moment = moment and f"daily_{moment}"


def _named(languages: list[str]) -> list[tuple[str, str]]:
    return [(code, get_language_info(code)["name_local"]) for code in languages]
