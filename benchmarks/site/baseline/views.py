import random
import secrets
from functools import cache

from django.db import transaction
from django.db.models import Exists, F, Max, OuterRef
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.http import require_POST

from benchmarks.site.baseline.models import Joke, Vote

# Brings a page with a typical joke to 10 KB.
FURNITURE = "x" * 8500


def show(request: HttpRequest, joke_id: int) -> HttpResponse:
    joke = get_object_or_404(Joke, pk=joke_id)
    context = {"joke": joke, "values": range(1, 11), "furniture": FURNITURE}
    response = render(request, "joke.html", context)
    if "visitor" not in request.COOKIES:
        response.set_cookie("visitor", secrets.token_hex(16))
    return response


@require_POST
def vote(request: HttpRequest, joke_id: int) -> HttpResponse:
    visitor, value = request.COOKIES["visitor"], int(request.POST["value"])
    if not 1 <= value <= 10:
        return HttpResponseBadRequest()
    with transaction.atomic():
        Vote.objects.create(visitor=visitor, joke_id=joke_id, value=value)
        Joke.objects.filter(pk=joke_id).update(
            vote_count=F("vote_count") + 1, vote_sum=F("vote_sum") + value
        )
    return redirect("show", _random_unvoted(visitor))


def _random_unvoted(visitor: str) -> int | None:
    """The first unvoted joke from a random id on, which the indexes answer without a sort."""
    voted = Vote.objects.filter(visitor=visitor, joke=OuterRef("pk"))
    unvoted = Joke.objects.filter(~Exists(voted)).values_list("pk", flat=True)
    return unvoted.filter(pk__gte=random.randint(1, _last_id())).first() or unvoted.first()


@cache
def _last_id() -> int:
    return Joke.objects.aggregate(last=Max("pk"))["last"]


urlpatterns = [
    path("i/<int:joke_id>/", show, name="show"),
    path("i/<int:joke_id>/vote/", vote, name="vote"),
]
