"""Casting one vote: a transaction of five statements, or seven if a neighbour voted before."""

import time
from dataclasses import dataclass
from typing import Literal, NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from content.models import Item
from members.models import FULL_WEIGHT, Visitor
from runtime.queries import execute, fetch
from runtime.refusals import Refusal
from voting import weights
from voting.crowds import NEWCOMERS_VOTES, share_equally
from voting.history import remember
from voting.item_pools import note_tally
from voting.models import VALUES
from voting.tally import lock_tallies

LOCK_VISITOR = (
    "UPDATE members_visitor SET vote_revision = vote_revision + 1, unweighed = TRUE WHERE id = %s "
    "RETURNING vote_revision, removal_revision, standing, credibility, void"
)
EARLIER_VOTE_AND_CROWD = (
    "SELECT crowd.size, own.value, own.time, own.weight, own.void, own.earlier_value, "
    f"own.earlier_time FROM (SELECT COUNT(*) AS size FROM (SELECT 1 {NEWCOMERS_VOTES} "
    f"AND item_id = %s AND network = %s LIMIT {weights.LARGEST_CROWD}) AS neighbours) AS crowd "
    "LEFT JOIN voting_vote AS own ON own.visitor_id = %s AND own.item_id = %s"
)
INSERT_VOTE = (
    "INSERT INTO voting_vote (value, time, revision, weight, share, network, void, visitor_id, "
    "item_id) VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s)"
)
UPDATE_VOTE = (
    "UPDATE voting_vote SET value = %s, time = %s, revision = %s, earlier_value = %s, "
    "earlier_time = %s WHERE visitor_id = %s AND item_id = %s"
)
# The same vote again within this time is a double click, and not a change that Undo would see.
REPEAT_SECONDS = 10

IfVoted = Literal["change", "restore", "refuse"]


class AlreadyVoted(Refusal):
    status = 409


class _Stored(NamedTuple):
    value: int
    time: float
    weight: int
    void: bool
    earlier_value: int | None
    earlier_time: float | None


@dataclass(frozen=True)
class Receipt:
    item: Item
    value: int
    earlier_value: int | None


def check(visitor: Visitor, item: Item, value: int) -> None:
    """Raise the refusal that `cast` would, before a newcomer's row is stored."""
    if value not in VALUES:
        raise Refusal(_("A vote is a whole number from 1 to 10."))
    if not item.is_published:
        raise Refusal(_("This item is not open for votes."), status=404)
    if item.uploader_id is not None and item.uploader_id == visitor.member_id:
        raise Refusal(_("You cannot vote on your own item."), status=403)


def cast(
    visitor: Visitor,
    item: Item,
    value: int,
    network: int | None = None,
    *,
    at: float | None = None,
    if_voted: IfVoted = "change",
) -> Receipt:
    """Store a vote. `visitor` and `item` are brought up to date.

    `at` dates it other than now. If they have voted on the item already, that vote is changed,
    restored (changed with nothing left to undo), or kept while this one is refused.
    """
    check(visitor, item, value)
    now = time.time() if at is None else at
    with transaction.atomic():
        locked = fetch(LOCK_VISITOR, [visitor.pk])
        tallies = lock_tallies([item.pk])
        if not locked or not tallies:
            raise Refusal(_("This item is not open for votes."), status=404)
        [(revision, removal_revision, standing, credibility, void)] = locked
        tally, ids = tallies[item.pk], [visitor.pk, item.pk]
        [(crowd, *own)] = fetch(EARLIER_VOTE_AND_CROWD, [item.pk, network, *ids])
        stored = None if own[0] is None else _Stored(*own)
        if stored is None:
            is_newcomer = standing < FULL_WEIGHT
            share = weights.shares_of(crowd + 1)[-1] if is_newcomer else 0
            weight = weights.weight_of(share, standing, credibility)
            execute(INSERT_VOTE, [value, now, revision, weight, share, network, bool(void), *ids])
            if not void:
                tally.add(value, weight)
                if network is not None and crowd and share:
                    share_equally([(item.pk, network)], tallies)
        elif if_voted == "refuse":
            raise AlreadyVoted(_("You have voted on this one already."))
        else:
            earlier = (None, None) if if_voted == "restore" else _to_undo(stored, value)
            execute(UPDATE_VOTE, [value, now, revision, *earlier, *ids])
            if not stored.void:
                tally.remove(stored.value, stored.weight)
                tally.add(value, stored.weight)
        tally.store()

    visitor.vote_revision, visitor.removal_revision = revision, removal_revision
    item.histogram, item.vote_count, item.vote_sum = (
        tally.histogram,
        tally.vote_count,
        tally.vote_sum,
    )
    item.weight_sum, item.weighted_sum, item.score = (
        tally.weight_sum,
        tally.weighted_sum,
        tally.score,
    )
    remember(visitor, item.pk, value, now)
    note_tally(item)
    return Receipt(item, value, stored.value if stored else None)


def _to_undo(stored: _Stored, value: int) -> tuple[int | None, float | None]:
    """The value and time that Undo will bring back."""
    if stored.value == value and time.time() - stored.time < REPEAT_SECONDS:
        return stored.earlier_value, stored.earlier_time
    return stored.value, stored.time
