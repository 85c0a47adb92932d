"""Who may moderate, and whose contributions wait for a moderator."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpResponseBase
from django.urls import reverse
from django.utils.translation import gettext as _

from members.models import Member, SiteSettings
from members.unsent import keep_for_sign_in
from members.visitors import Request

View = Callable[..., HttpResponseBase]


def needs_approval(member: Member) -> bool:
    return not _is_trusted(member, SiteSettings.current().approvals_needed)


def may_vouch(member: Member) -> bool:
    """Whether those whom they invite are trusted. A newcomer could invite themselves."""
    return _is_trusted(member, max(SiteSettings.current().approvals_needed, 1))


def is_trusted_invitee(member: Member) -> bool:
    return member.is_invited and SiteSettings.current().trust_invited


def _is_trusted(member: Member, approvals: int) -> bool:
    return member.can_moderate or member.approvals >= approvals or is_trusted_invitee(member)


def ask_to_sign_in(request: Request) -> HttpResponseBase:
    if request.method == "POST" and keep_for_sign_in(request):
        messages.info(request, _("Sign in to send it. What you wrote is kept."))
        return redirect_to_login(reverse("account_unsent"))
    return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")


def member_required(view: Callable[..., HttpResponseBase]) -> View:
    """The view receives the member after the request."""

    @wraps(view)
    def guarded(request: Request, **arguments: Any) -> HttpResponseBase:
        if request.member is None:
            return ask_to_sign_in(request)
        return view(request, request.member, **arguments)

    return guarded


def moderator_required(view: Callable[..., HttpResponseBase]) -> View:
    """The view receives the moderator after the request."""

    @member_required
    @wraps(view)
    def guarded(request: Request, member: Member, **arguments: Any) -> HttpResponseBase:
        if not member.can_moderate:
            raise PermissionDenied
        return view(request, member, **arguments)

    return guarded
