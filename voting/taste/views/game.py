from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from content.display import item_or_404
from content.models import Item
from content.subjects import subject_or_404
from content.visibility import is_veiled
from members.visitors import Request
from voting.ballot import AlreadyVoted
from voting.casting import cast_from, typed_vote
from voting.history import history_of
from voting.perception import perceive_vote
from voting.rounds import Round
from voting.taste import game
from voting.taste.bayes import user_model
from voting.taste.models import Guess, TasteSettings
from voting.taste.predicting import predict
from voting.trail import Trail


@require_safe
def play(request: Request, slug: str) -> HttpResponse:
    """The game is played on the item that is waiting for their vote."""
    subject, trail = subject_or_404(slug), Trail(request)
    offer = Round(subject).resume(request.visitor, trail)
    if offer is None or offer.again:
        context = {"subject": subject, "score": game.score_of(request.visitor)}
        return render(request, "taste/game_over.html", context)
    response = redirect("taste:guess", offer.item.pk)
    trail.save(response)
    return response


@require_http_methods(["GET", "HEAD", "POST"])
def guess(request: Request, item_id: int) -> HttpResponse:
    item, visitor = item_or_404(item_id), request.visitor
    voted = history_of(visitor).value_for(item.pk) is not None
    played = Guess.objects.filter(visitor=visitor.pk or 0, item=item).first()
    if request.method == "POST":
        return _play_round(request, item, played)
    if voted and played:
        return _reveal(request, item, played)
    if voted or (visitor.member_id is not None and item.uploader_id == visitor.member_id):
        return redirect("taste:game", item.subject.slug)
    game.seal(visitor, item)
    context = {
        "item": item,
        "subject": item.subject,
        "veiled": is_veiled(item, visitor.preferences),
        "score": game.score_of(visitor),
        "is_replay": played is not None,
    }
    return render(request, "taste/guess.html", context)


def _play_round(request: Request, item: Item, played: Guess | None) -> HttpResponse:
    sealed, value = game.unseal(request.visitor, item), typed_vote(request)
    try:
        cast_from(request, item.pk, value, if_voted="refuse")
    except AlreadyVoted as refusal:  # In another tab, or before Back.
        messages.info(request, refusal.message)
    else:
        if played:
            return redirect("taste:game", item.subject.slug)
        game.record(request.visitor, item, value, sealed)
    return HttpResponseRedirect(request.path, status=303)


def _reveal(request: Request, item: Item, played: Guess) -> HttpResponse:
    visitor, bayes = request.visitor, user_model(request.visitor)
    now = predict(visitor, [item])
    perceive_vote(request, item, played.value, guess=played.guess)
    context = {
        "item": item,
        "subject": item.subject,
        "played": played,
        "vote_now": history_of(visitor).value_for(item.pk),
        "score": game.score_of(visitor),
        "now": {"distribution": now.distribution[0].tolist(), "expected": float(now.expected[0])},
        "vote_count": len(history_of(visitor)),
        "bayes": bayes,
        "bayes_now": bayes.predict([item.text]).distribution[0].tolist(),
        "maturity": TasteSettings.current().maturity,
    }
    return render(request, "taste/reveal.html", context)
