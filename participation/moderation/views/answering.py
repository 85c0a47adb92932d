"""How a moderator's button is answered: with a message on the page that it was on."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from members.visitors import Request
from runtime.refusals import Refusal


@contextmanager
def outcome_as_message(request: Request, success: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        messages.error(request, refusal.message)
    else:
        messages.success(request, success)


def way_back(request: Request) -> HttpResponse:
    address = request.POST.get("next", "")[:200]
    is_ours = address.isprintable() and url_has_allowed_host_and_scheme(address, None)
    return redirect(address if is_ours and address.startswith("/") else "moderation:queue")
