"""How a moderator's button is answered: with a message on the page that it was on."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from members.visitors import Request
from runtime.refusals import Refusal
from runtime.reversing import is_local_path


@contextmanager
def refusal_as_message(request: Request) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        messages.error(request, refusal.message)


def next_url(request: Request, default: str = "moderation:queue") -> str:
    asked = (request.POST.get("next") or request.GET.get("next", ""))[:200]
    return asked if is_local_path(asked) else reverse(default)


def way_back(request: Request, default: str = "moderation:queue") -> HttpResponse:
    return redirect(next_url(request, default))
