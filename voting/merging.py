"""Moving votes after items were merged or parted.

A vote remembers the item that it was cast on, and belongs on whichever item stands for that one
now. So one job serves a merge and its undo, and it can be run again at any time.
"""

from collections.abc import Collection, Mapping

from django.db.models import Q

from content.comments.counting import recount_comments
from content.merges import families, kept_ids
from content.models import Item
from runtime.jobs import job
from runtime.pacing import paced
from voting.amending import LARGEST_BATCH, out_of_tallies
from voting.models import Vote


@job(lane="moderation", attempts=10)
def move_votes(*item_ids: int) -> None:
    """Put the votes on these items, and on all that are merged with them, where they belong.

    Their comments are counted again too.
    """
    recount_comments(*item_ids)
    roots = set(kept_ids(item_ids).values())
    family = families(roots).keys()
    votes = Vote.objects.filter(Q(item__in=family - roots) | Q(item__in=roots, origin__gt=0))
    rows = list(votes.values_list("visitor", "item", "origin"))
    kept = kept_ids({origin or item_id for _, item_id, origin in rows})
    visitor_ids, involved = set(), set()
    for visitor_id, item_id, origin in rows:
        cast_on = origin or item_id
        if kept[cast_on] != item_id or origin == item_id:
            visitor_ids.add(visitor_id)
            involved |= {item_id, cast_on, kept[cast_on]}
    for some in paced(sorted(visitor_ids), most=LARGEST_BATCH):
        theirs = Vote.objects.filter(visitor__in=some, item__in=involved)
        with out_of_tallies(theirs, some, involved, removing=True) as locked:
            _move(locked, involved)


def _move(votes: list[Vote], item_ids: Collection[int]) -> None:
    """The items are locked, so no moderator merges or parts them meanwhile."""
    named = Item.objects.filter(pk__in={*item_ids, *(vote.origin or 0 for vote in votes)})
    uploaders = dict(named.values_list("pk", "uploader__visitor"))
    kept = kept_ids(uploaders)
    taken = {(vote.visitor_id, vote.item_id) for vote in votes}
    taken |= {(visitor_id, item_id) for item_id, visitor_id in uploaders.items()}
    # Kept items first, where a vote that leaves makes room, and then the nearest to them.
    order = {item_id: n for n, item_id in enumerate(families(kept.values()))}
    votes.sort(key=lambda vote: order.get(vote.item_id, 0))
    for vote in list(votes):
        cast_on = vote.origin if vote.origin and vote.origin in kept else vote.item_id
        if cast_on not in item_ids or kept[cast_on] not in item_ids:
            continue  # It is in its place, or else a newer merge is about to move it.
        place = _place_for(vote, cast_on, kept, taken)
        taken.discard((vote.visitor_id, vote.item_id))
        if place is None:
            votes.remove(vote)
            vote.delete()
        else:
            taken.add((vote.visitor_id, place))
            vote.item_id, vote.origin = place, None if kept[cast_on] == cast_on else cast_on


def _place_for(
    vote: Vote, cast_on: int, kept: Mapping[int, int], taken: Collection[tuple[int, int]]
) -> int | None:
    """The kept item. If the voter uploaded that or voted on it too, the vote waits for an undo.

    None if they have another vote on the very item that this one was cast on.
    """
    if (vote.visitor_id, kept[cast_on]) not in taken:
        return kept[cast_on]
    if kept[vote.item_id] == kept[cast_on]:
        return vote.item_id
    return None if (vote.visitor_id, cast_on) in taken else cast_on
