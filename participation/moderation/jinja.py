from typing import Any

from django.db.models import QuerySet

from members.models import Member
from participation.moderation import log
from participation.moderation.banning import ban_reason, can_be_banned
from participation.moderation.merging import version_of_pair
from participation.moderation.models import Burst
from participation.moderation.queue import MOST_LISTED
from participation.reposts.models import Suspicion
from runtime.templating.registry import template_global

template_global(ban_reason)
template_global(can_be_banned)
template_global(version_of_pair)


@template_global
def undoable_action(moderator: Member) -> dict[str, Any] | None:
    """Their last action, if it can still be undone."""
    last = log.last_action(moderator)
    return {"pk": last.pk, "label": log.verbs()[last.verb].label} if last else None


@template_global
def open_repost_count() -> int | str:
    return _capped_count(Suspicion.objects.open())


@template_global
def open_burst_count() -> int | str:
    return _capped_count(Burst.objects.filter(settled_by=None))


def _capped_count(rows: QuerySet[Any]) -> int | str:
    count = len(rows.values_list("pk")[:MOST_LISTED])
    return f"{MOST_LISTED}+" if count == MOST_LISTED else count
