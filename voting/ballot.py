"""Casting one vote: one short transaction of five statements."""

import time
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from content.models import Item
from members.models import Visitor
from runtime.queries import execute, fetch
from runtime.refusals import Refusal
from voting import weights
from voting.history import remember
from voting.item_pools import note_tally
from voting.models import VALUES
from voting.tally import lock_tallies

LOCK_VISITOR = (
    "UPDATE members_visitor SET vote_revision = vote_revision + 1, unweighed = TRUE WHERE id = %s "
    "RETURNING vote_revision, removal_revision, standing, credibility, void"
)
EARLIER_VOTE_AND_CROWD = (
    "SELECT earlier.value, earlier.weight, earlier.share, earlier.void, crowd.size FROM "
    "(SELECT COUNT(*) AS size FROM (SELECT 1 FROM voting_vote WHERE item_id = %s AND network = %s "
    f"LIMIT {weights.LARGEST_CROWD}) AS neighbours) AS crowd "
    "LEFT JOIN voting_vote AS earlier ON earlier.visitor_id = %s AND earlier.item_id = %s"
)
STORE_VOTE = (
    "INSERT INTO voting_vote (visitor_id, item_id, value, time, revision, weight, share, network, "
    "void) VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s) ON CONFLICT (visitor_id, item_id) DO UPDATE "
    "SET value = excluded.value, time = excluded.time, revision = excluded.revision, "
    "weight = excluded.weight"
)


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


def cast(visitor: Visitor, item: Item, value: int, network: int | None = None) -> Receipt:
    """Store a vote, or change the earlier one. `visitor` and `item` are brought up to date."""
    check(visitor, item, value)
    now = time.time()
    with transaction.atomic():
        locked = fetch(LOCK_VISITOR, [visitor.pk])
        tally = lock_tallies([item.pk]).get(item.pk)
        if not locked or tally is None:
            raise Refusal(_("This item is not open for votes."), status=404)
        [(revision, removal_revision, standing, credibility, void)] = locked
        [(earlier_value, earlier_weight, share, earlier_void, crowd)] = fetch(
            EARLIER_VOTE_AND_CROWD, [item.pk, network, visitor.pk, item.pk]
        )
        if earlier_value is None:
            share = weights.share_of_network(crowd)
        else:
            void = earlier_void
        weight = weights.weight_of(share, standing, credibility)
        vote = [visitor.pk, item.pk, value, now, revision, weight, share, network, bool(void)]
        execute(STORE_VOTE, vote)
        if not void:
            if earlier_value is not None:
                tally.remove(earlier_value, earlier_weight)
            tally.add(value, weight)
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
    return Receipt(item, value, earlier_value)
