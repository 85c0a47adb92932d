from collections.abc import Hashable
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest

from members.models import SiteSettings
from members.preferences import DEFAULTS
from members.visitors import Request


def site_and_preferences(request: HttpRequest) -> dict[str, Any]:
    # A request that is refused early has not met the visitor middleware.
    visitor = getattr(request, "visitor", None)
    return {
        "site_settings": SiteSettings.current(),
        "preferences": visitor.preferences if visitor else DEFAULTS,
        "member": getattr(request, "member", None),
        "can_mail": settings.MAIL_CONFIGURED,
    }


class Roles(NamedTuple):
    can_moderate: bool
    is_staff: bool
    has_unread: bool


class Looks(NamedTuple):
    theme: str
    text_size: str


class SiteName(NamedTuple):
    name: str


def frame_of(request: Request) -> dict[str, Hashable]:
    """The same names with only what base.html reads of them, as part of a stencil's shape."""
    member, preferences = request.member, request.visitor.preferences
    return {
        "site_settings": SiteName(SiteSettings.current().name),
        "preferences": Looks(preferences.theme, preferences.text_size),
        "member": member and Roles(member.can_moderate, member.is_staff, member.has_unread),
    }
