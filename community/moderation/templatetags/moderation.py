from collections.abc import Sized
from typing import Any

from django import template
from django.db.models import QuerySet

from community.moderation import log
from community.moderation.banning import ban_reason
from community.moderation.models import Burst
from community.moderation.queue import MOST_LISTED
from community.reposts.models import Suspicion
from runtime.compiled import compiled_once

register = template.Library()
register.filter(ban_reason)


@register.inclusion_tag("moderation/tabs.html", takes_context=True)
def moderation_tabs(context: template.RequestContext, tab: str) -> dict[str, Any]:
    """The moderators' pages, and a button that undoes one's own last action."""
    last = context["member"].actions.only("verb", "undone", "moderator").order_by("-pk").first()
    can_undo = last and not last.undone and log.verbs()[last.verb].can_be_undone and tab != "log"
    return {
        "tab": tab,
        "request": context.request,
        "reposts": _count(_reposts()),
        "bursts": _count(_bursts()),
        "last": last if can_undo else None,
        "last_label": log.verbs()[last.verb].label if can_undo else "",
    }


@compiled_once
def _reposts() -> QuerySet[Any, Any]:
    return Suspicion.objects.open().values_list("pk")[:MOST_LISTED]


@compiled_once
def _bursts() -> QuerySet[Any, Any]:
    return Burst.objects.filter(settled_by=None).values_list("pk")[:MOST_LISTED]


def _count(rows: Sized) -> int | str:
    return f"{MOST_LISTED}+" if len(rows) == MOST_LISTED else len(rows)
