"""Gives Freddy the facts of a vote page, without any further query."""

import time
from typing import Any

from agent.conditions import VISIT_GAP
from agent.encounter import encounter_of
from agent.situation import Vote
from content.models import Item, Kind
from members.visitors import Request
from voting.history import history_of

VOTES_RECALLED = 4


def perceive(request: Request, page: dict[str, Any]) -> None:
    """`page` is the context of the vote page."""
    encounter, item = encounter_of(request), page["item"]
    encounter.page["subject"] = item.subject.slug
    if item.is_published:
        encounter.page["item"] = item.pk
    encounter.situation.own_item = page["own"]
    encounter.situation.all_voted = page["exhausted"]
    if previous := page["previous"]:
        perceive_vote(request, previous.item, previous.value)


def perceive_vote(request: Request, item: Item, value: int, guess: int | None = None) -> None:
    """Tell Freddy of a vote, if it is the visitor's latest and from this visit."""
    history = history_of(request.visitor)
    if not len(history) or (history.item_ids[-1], history.values[-1]) != (item.pk, value):
        return
    *earlier_times, cast_at = history.times[-2:].tolist()
    if time.time() - cast_at > VISIT_GAP:
        return
    # A void vote is not in the item's tally.
    counted = not request.visitor.void
    others = max(0, item.vote_count - counted)
    vote = Vote(
        value,
        before=tuple(history.values[-2 : -2 - VOTES_RECALLED : -1].tolist()),
        total=len(history),
        only_added=request.visitor.vote_revision == len(history),
        average=int(history.values.sum()) / len(history),
        seconds=cast_at - earlier_times[0] if earlier_times else None,
        others=others,
        crowd=(item.vote_sum - value * counted) / others if others else None,
        kind=item.kind,
        words=len(item.body.split()) if item.kind == Kind.TEXT else 0,
        mature=item.mature,
        guess=guess,
    )
    encounter_of(request).notice(vote, identity=int(cast_at * 1000))
