"""Making a challenge, watching its replies and revoking it."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from members.visitors import Request
from participation.challenges import making
from participation.challenges.comparison import Comparison
from participation.challenges.forms import ChallengeForm
from participation.challenges.models import FEWEST_ITEMS, MOST_ITEMS, Challenge, Reply
from participation.challenges.rounds import answered_by, rounds_of
from participation.paging import page_of
from runtime.reversing import absolute_url

LISTED = 20


@require_safe
def mine(request: Request) -> HttpResponse:
    visitor_id = request.visitor.pk or 0
    shown = Q(replies__in=Reply.objects.shown().filter(challenge__maker=visitor_id))
    made = Challenge.objects.filter(maker=visitor_id).annotate(answers=Count("replies", shown))
    received = Reply.objects.filter(
        friend=visitor_id, is_withdrawn=False, challenge__in=Challenge.objects.open()
    )
    context = {
        "page": page_of(request, made.order_by("-pk"), LISTED),
        "received": received.select_related("challenge").order_by("-pk")[:LISTED],
    }
    return render(request, "challenges/mine.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: Request) -> HttpResponse:
    votes = making.showable_votes(request.visitor, get_language())
    form = ChallengeForm(votes, request.member, request.POST if request.method == "POST" else None)
    if form.is_valid():
        chosen = form.cleaned_data["votes"]
        return redirect(making.make_challenge(request.visitor, form.given_name, chosen))
    typed = request.POST.getlist("votes")
    ticked = [item for item in votes if form.choice_of[item] in typed]
    ticked = ticked or making.suggested_items(votes, get_language())
    context = {
        "form": form,
        "votes": votes,
        "ticked": ticked,
        "others": [item for item in list(votes)[: making.MOST_OFFERED] if item not in ticked],
        "fewest": FEWEST_ITEMS,
        "most": MOST_ITEMS,
    }
    return render(request, "challenges/new.html", context)


def overview(request: Request, challenge: Challenge) -> HttpResponse:
    """What the link shows to its maker."""
    rounds = rounds_of(challenge, request.visitor)
    replies = Reply.objects.shown().filter(challenge=challenge)
    page = page_of(request, replies.order_by("-finished"), LISTED)
    context = {
        "challenge": challenge,
        "link": absolute_url(request, challenge.get_absolute_url()),
        "rounds": rounds,
        "page": page,
        "replies": [(reply, Comparison(answered_by(reply, rounds))) for reply in page],
    }
    return render(request, "challenges/overview.html", context)


@require_POST
def revoke(request: Request, challenge_id: int) -> HttpResponse:
    get_object_or_404(Challenge, pk=challenge_id, maker=request.visitor.pk or 0).delete()
    messages.success(request, _("The link no longer works, and its answers are erased."))
    return redirect("challenges:mine")
