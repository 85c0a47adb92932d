"""Keeping a form that arrived after its sender signed in or out, so that they can send it again."""

from typing import Any

from django.http import HttpRequest

from runtime.client_ips import client_key
from runtime.limits import DAY, HOUR, RateLimit

SESSION_KEY = "unsent"
TEXT_FIELDS = ("text", "body")
MOST_CHARACTERS = 50_000
KEPT = RateLimit("unsent-forms", 60, HOUR)

Unsent = dict[str, Any]


def unsent_form(request: HttpRequest) -> Unsent | None:
    """The request's form, if it came from our own page and can be sent again as it is."""
    own_origin = f"{request.scheme}://{request.get_host()}"
    is_ours = (
        request.headers.get("Sec-Fetch-Site") == "same-origin"
        or request.headers.get("Origin") == own_origin
    )
    fields = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name != "csrfmiddlewaretoken"
    ]
    has_secrets = any("password" in name for name, _ in fields)
    is_long = sum(len(name) + len(value) for name, value in fields) > MOST_CHARACTERS
    if not is_ours or not request.POST or request.FILES or has_secrets or is_long:
        return None
    text = next(filter(None, map(request.POST.get, TEXT_FIELDS)), "")
    return {"action": request.get_full_path(), "fields": fields, "text": text}


def keep_for_sign_in(request: HttpRequest) -> bool:
    """Only what they have written is worth it. Returns whether there was any."""
    form = unsent_form(request)
    if not form or not form["text"]:
        return False
    KEPT.hit(client_key(request))
    request.session[SESSION_KEY] = form
    request.session.set_expiry(DAY)
    return True


def take_kept_form(request: HttpRequest) -> Unsent | None:
    form: Unsent | None = request.session.pop(SESSION_KEY, None)
    if form:
        request.session.set_expiry(None)
    return form
