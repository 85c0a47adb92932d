from typing import Any

from django.conf import settings
from django.http import HttpRequest

from members.access import is_locked_out
from members.models import SiteSettings
from members.preferences import DEFAULTS


def site_and_preferences(request: HttpRequest) -> dict[str, Any]:
    # A request that is refused early has not met the visitor middleware.
    visitor = getattr(request, "visitor", None)
    return {
        "site_settings": SiteSettings.current(),
        "preferences": visitor.preferences if visitor else DEFAULTS,
        "member": getattr(request, "member", None),
        "locked_out": is_locked_out(request),
        "can_mail": settings.MAIL_CONFIGURED,
    }
