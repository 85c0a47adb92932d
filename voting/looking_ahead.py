"""Chooses the next item before the vote, so that the browser can fetch its picture meanwhile.

The strategy chooses once for a low vote and once for a high one, as if that had been cast. The
ballot sends both ids with the real vote, which is stored and learned like any other.
"""

import secrets
import time

from django.http import HttpRequest

from content.models import Item, Kind
from members.models import Visitor
from recommend.taste import Curious, Random
from voting.experiments.assignment import arm_of
from voting.history import history_of
from voting.next_item import WhatIf
from voting.rounds import Round
from voting.taste.choosing import strategy_name
from voting.taste.predicting import taste_of
from voting.taste.publishing import taste_model

# The ballot's fields, each with the vote that stands for its half of the scale.
SUPPOSED_VOTES = {"after_low": 3, "after_high": 8}
HIGHEST_LOW_VOTE = 5
# Others may read the visitor's stored votes, and so would miss the supposed one.
STRATEGIES = {Curious.name, Random.name}
SEEN_KINDS = {Kind.PICTURE.value, Kind.VIDEO.value}


def has_pictures(round_: Round) -> bool:
    """Whether looking ahead can be worth its request."""
    if round_.subject is None or round_.topic_id:
        return True
    return not SEEN_KINDS.isdisjoint(round_.subject.kinds)


def look_ahead(visitor: Visitor, round_: Round, item_id: int) -> dict[str, Item]:
    """The item that would follow each kind of vote, by the ballot's field. It stores nothing."""
    if not _may_look_ahead(visitor):
        return {}
    history = history_of(visitor)
    taste_of(history, taste_model())  # Both suppositions then have only one vote to learn.
    # With the same luck, they differ only where the vote matters, which saves fetching a picture.
    seed = secrets.randbits(64)
    planned = {}
    for field, value in SUPPOSED_VOTES.items():
        supposed = history.with_votes(history.revision, [(item_id, value, time.time())])
        offer = round_.next_for(visitor, WhatIf(supposed, seed))
        if offer and not offer.again:
            planned[field] = offer.item
    return planned


def planned_id(request: HttpRequest, visitor: Visitor, value: int) -> int:
    """The item that the ballot names for this vote, or 0."""
    sent = request.POST.get("after_low" if value <= HIGHEST_LOW_VOTE else "after_high", "")
    return int(sent) if sent.isdecimal() and len(sent) <= 18 and _may_look_ahead(visitor) else 0


def _may_look_ahead(visitor: Visitor) -> bool:
    """Never in an experiment, whose arms must differ in nothing but their methods."""
    return arm_of(visitor) is None and strategy_name(visitor) in STRATEGIES
