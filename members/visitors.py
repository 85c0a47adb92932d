"""Recognising a visitor, by their account or by a random cookie."""

import hashlib
import secrets
from typing import Any

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponseBase

from members.models import Member, Visitor
from runtime.addresses import client_key
from runtime.limits import DAY, HOUR, RateLimit
from runtime.queries import Lookup

VISITOR_COOKIE = "visitor"
COOKIE_SECONDS = 365 * DAY
NEW_VISITORS = RateLimit("new-visitors", 1000, HOUR)

_by_key = Lookup(Visitor.objects.all, "key")
_by_member = Lookup(Visitor.objects.all, "member_id")


class Request(HttpRequest):
    """A request as views receive it. `visitor.pk` is None until `stored_visitor` is called."""

    visitor: Visitor
    member: Member | None
    visitor_token: str
    is_leaving: bool
    htmx: bool


def new_token() -> str:
    return secrets.token_urlsafe(24)


def visitor_with_token(token: str, *, is_new: bool = False) -> Visitor:
    """The token is not signed, so it outlives a restore under another secret key."""
    key = hashlib.sha256(token.encode()).hexdigest()
    return (None if is_new else _by_key(key)) or Visitor(key=key)


def visitor_of(member: Member) -> Visitor:
    visitor = _by_member(member.pk) or _unstored_visitor(member)
    visitor.member = member
    return visitor


def visitor_fetched_with(member: Member) -> Visitor:
    """Signing a request in has fetched it already, or found that there is none."""
    return getattr(member, "visitor", None) or _unstored_visitor(member)


def _unstored_visitor(member: Member) -> Visitor:
    return Visitor(key=f"member:{member.pk}", member=member)


def stored_visitor(request: Request) -> Visitor:
    if request.visitor.pk is None:
        NEW_VISITORS.hit(client_key(request))
        request.visitor = store(request.visitor)
    return request.visitor


def store(visitor: Visitor) -> Visitor:
    """Of several requests that race to store one visitor, all get the same row."""
    if visitor.pk is not None:
        return visitor
    stored, _ = Visitor.objects.get_or_create(key=visitor.key, defaults={"member": visitor.member})
    return stored


def change_preferences(visitor: Visitor, **choices: Any) -> None:
    with transaction.atomic():
        row = Visitor.objects.filter(pk=visitor.pk)
        visitor.choices = row.select_for_update(no_key=True).get().choices | choices
        row.update(choices=visitor.choices)
    visitor.__dict__.pop("preferences", None)


def set_cookie(response: HttpResponseBase, name: str, value: str) -> None:
    response.set_cookie(name, value, secure=settings.HTTPS, httponly=True, samesite="Lax")
    # Given as an argument, Django would also format an `expires` date, which no browser needs.
    response.cookies[name]["max-age"] = COOKIE_SECONDS
