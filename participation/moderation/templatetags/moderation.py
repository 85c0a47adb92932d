from collections.abc import Sized
from typing import Any

from django import template
from django.db.models import QuerySet

from participation.moderation import log
from participation.moderation.banning import ban_reason
from participation.moderation.models import Action, Burst
from participation.moderation.queue import MOST_LISTED
from participation.reposts.models import Suspicion

register = template.Library()
register.filter(ban_reason)


@register.inclusion_tag("moderation/tabs.html", takes_context=True)
def moderation_tabs(context: template.RequestContext, tab: str) -> dict[str, Any]:
    """The moderators' pages, and a button that undoes one's own last action."""
    last = None if tab == "log" else _undoable(context["member"].pk)
    return {
        "tab": tab,
        "request": context.request,
        "reposts": _count(_reposts()),
        "bursts": _count(_bursts()),
        "last": last,
    }


def _undoable(moderator_id: int) -> dict[str, Any] | None:
    for pk, verb, undone in _last_action(moderator_id):
        if not undone and log.verbs()[verb].can_be_undone:
            return {"pk": pk, "label": log.verbs()[verb].label}
    return None


def _last_action(moderator_id: int) -> QuerySet[Any, Any]:
    actions = Action.objects.filter(moderator=moderator_id).order_by("-pk")
    return actions.values_list("pk", "verb", "undone")[:1]


def _reposts() -> QuerySet[Any, Any]:
    return Suspicion.objects.open().values_list("pk")[:MOST_LISTED]


def _bursts() -> QuerySet[Any, Any]:
    return Burst.objects.filter(settled_by=None).values_list("pk")[:MOST_LISTED]


def _count(rows: Sized) -> int | str:
    return f"{MOST_LISTED}+" if len(rows) == MOST_LISTED else len(rows)
