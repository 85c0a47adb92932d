"""Recognising a visitor, by their account or by a random cookie."""

import hashlib
import secrets
from typing import Any

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponseBase

from members.models import Member, Visitor
from runtime.client_ips import client_key
from runtime.limits import DAY, HOUR, RateLimit
from runtime.queries import columns, fetch, from_row, select

VISITOR_COOKIE = "visitor"
COOKIE_SECONDS = 365 * DAY
NEW_VISITORS = RateLimit("new-visitors", 1000, HOUR)

# Every request looks up a visitor, and the ORM would take several times as long to build it.
MEMBER_COLUMNS, VISITOR_COLUMNS = columns(Member), columns(Visitor)
MEMBER_AND_VISITOR = (
    f"SELECT {', '.join(MEMBER_COLUMNS + VISITOR_COLUMNS)} FROM members_member "
    "LEFT JOIN members_visitor ON member_id = members_member.id WHERE members_member.id = %s"
)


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
    """The visitor with this cookie, or an unsaved one.

    The token is not signed, so it still works after a restore under another secret key.
    """
    key = hashlib.sha256(token.encode()).hexdigest()
    found = [] if is_new else select(Visitor, "key = %s", [key])
    return found[0] if found else Visitor(key=key)


def member_with_visitor(member_id: int) -> Member | None:
    """The member, with `member.visitor` filled in by the same query."""
    for row in fetch(MEMBER_AND_VISITOR, [member_id]):
        member = from_row(Member, row[: len(MEMBER_COLUMNS)])
        values = row[len(MEMBER_COLUMNS) :]
        member.visitor = from_row(Visitor, values) if values[0] else _unstored_visitor(member)
        return member
    return None


def visitor_of(member: Member) -> Visitor:
    visitor = Visitor.objects.filter(member=member).first() or _unstored_visitor(member)
    visitor.member = member
    return visitor


def visitor_fetched_with(member: Member) -> Visitor:
    """The visitor that `member_with_visitor` loaded with the member, without another query."""
    return getattr(member, "visitor", None) or _unstored_visitor(member)


def _unstored_visitor(member: Member) -> Visitor:
    return Visitor(key=f"member:{member.pk}", member=member)


def stored_visitor(request: Request) -> Visitor:
    if request.visitor.pk is None:
        NEW_VISITORS.hit(client_key(request))
        request.visitor = store(request.visitor)
    return request.visitor


def store(visitor: Visitor) -> Visitor:
    """Save a new visitor. If several requests race to do so, all get the same row."""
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
