"""Sharing out the weight of a crowd: the newcomers from one network who voted on one item."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from members.models import FULL_WEIGHT
from runtime.queries import execute, fetch, placeholders
from voting import weights
from voting.tally import Tally

# The start of a query for the votes that belong to crowds.
NEWCOMERS_VOTES = (
    "FROM voting_vote AS vote JOIN members_visitor AS voter ON voter.id = vote.visitor_id "
    f"WHERE NOT vote.void AND voter.standing < {FULL_WEIGHT}"
)


def share_equally(crowds: Collection[tuple[int, int]], tallies: Mapping[int, Tally]) -> None:
    """Reweigh the votes of crowds, given as (item, network), that someone has joined or left.

    The caller holds the locks of the tallies, and stores them afterwards.
    """
    if not crowds:
        return
    item_ids, networks = (list(set(column)) for column in zip(*crowds, strict=True))
    members = defaultdict(list)
    for item_id, network, *vote in fetch(
        "SELECT item_id, network, vote.id, value, share, weight, standing, credibility "
        f"{NEWCOMERS_VOTES} AND item_id IN ({placeholders(item_ids)}) "
        f"AND network IN ({placeholders(networks)})",
        [*item_ids, *networks],
    ):
        members[item_id, network].append(vote)

    changes = defaultdict(list)
    for item_id, network in crowds:
        votes = sorted(members[item_id, network])
        for vote, share in zip(votes, weights.shares_of(len(votes)), strict=True):
            vote_id, value, old_share, old_weight, standing, credibility = vote
            weight = weights.weight_of(share, standing, credibility)
            if (share, weight) != (old_share, old_weight):
                tallies[item_id].remove(value, old_weight)
                tallies[item_id].add(value, weight)
                changes[share, weight].append(vote_id)
    for (share, weight), ids in changes.items():
        execute(
            f"UPDATE voting_vote SET share = %s, weight = %s WHERE id IN ({placeholders(ids)})",
            [share, weight, *ids],
        )
