from typing import Any

from django.conf import settings

from members.leaving import start_afresh
from members.models import Member
from members.visitors import Request, change_preferences, new_token, store, visitor_of
from participation.accounts.joining import join


def signed_in(request: Request, user: Member, **signal: Any) -> None:
    if not hasattr(request, "visitor"):
        # No browser is behind this sign-in: a script or a test made it.
        return
    if request.member is None and request.visitor.pk is not None:
        join(request.visitor, user)
    request.member, request.visitor, request.visitor_token = user, visitor_of(user), new_token()
    language = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
    if language in dict(settings.LANGUAGES) and "language" not in request.visitor.choices:
        request.visitor = store(request.visitor)
        change_preferences(request.visitor, language=language)


def signed_out(request: Request, user: Member | None, **signal: Any) -> None:
    # A visitor who was not signed in keeps their cookie, and with it their votes.
    if user is not None:
        start_afresh(request)
