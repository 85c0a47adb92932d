"""Casting or withdrawing a vote on behalf of a request, from a page or the API."""

import time

from django.conf import settings

from content.display import item_or_404
from members.visitors import Request, stored_visitor
from runtime.client_ips import network_key
from runtime.limits import MINUTE, RateLimit, TooFast
from voting import amending, ballot
from voting.experiments.observing import observe
from voting.history import history_of

MOST_VOTES_IN_A_MINUTE = 600
# The history has one time per item, so it cannot count these.
CHANGES = RateLimit("vote-changes", 120, MINUTE)


def typed_vote(request: Request) -> int:
    """The value that was posted. It is 0 if that is no number, which `ballot.check` refuses."""
    typed = request.POST.get("value", "")
    return int(typed) if typed.isdecimal() and len(typed) < 3 else 0


def cast_from(
    request: Request,
    item_id: int,
    value: int,
    *,
    at: float | None = None,
    if_voted: ballot.IfVoted = "change",
) -> ballot.Receipt:
    item = item_or_404(item_id)
    ballot.check(request.visitor, item, value)
    _limit_changes(request, item.pk)
    times = history_of(request.visitor).times[-MOST_VOTES_IN_A_MINUTE:]
    full = len(times) == MOST_VOTES_IN_A_MINUTE
    if settings.RATE_LIMITS and full and 0 < time.time() - times[0] < MINUTE:
        raise TooFast
    visitor = stored_visitor(request)
    observe(visitor, item, value)
    return ballot.cast(visitor, item, value, network_key(request), at=at, if_voted=if_voted)


def withdraw_from(request: Request, item_id: int) -> bool:
    """Withdraw the visitor's vote on the item, and return whether there was one."""
    _limit_changes(request, item_id)
    return request.visitor.pk is not None and amending.withdraw(request.visitor, item_id)


def _limit_changes(request: Request, item_id: int) -> None:
    if history_of(request.visitor).value_for(item_id) is not None:
        CHANGES.hit(request.visitor.pk)
