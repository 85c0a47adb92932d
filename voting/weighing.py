"""Scores visitors by how they vote, and updates their votes' weights to match."""

import numpy as np

from members.models import FULL_WEIGHT, Member, Visitor
from members.trust import is_trusted_invitee
from members.visitors import store, visitor_of
from voting import weights
from voting.amending import rewrite
from voting.models import Vote

# Below the number of parameters that SQLite allows in one statement.
MOST_AT_ONCE = 30_000


def weigh_visitors() -> None:
    """Weigh everyone who has voted since the last time."""
    for visitor in list(Visitor.objects.filter(unweighed=True).select_related("member")):
        weigh(visitor)


def reweigh_member(member: Member) -> None:
    """Call it when their trust changes. New votes follow at once, and old ones in a moment."""
    row = Visitor.objects.filter(pk=store(visitor_of(member)).pk)
    row.update(unweighed=True, standing=FULL_WEIGHT if is_trusted_invitee(member) else 0)


def weigh(visitor: Visitor) -> None:
    votes = Vote.objects.filter(visitor=visitor, network__isnull=False)
    rows = list(votes.values_list("pk", "value", "time", "share", "weight"))
    values = np.array([row[1] for row in rows], np.int64)
    times = np.array([row[2] for row in rows], np.float64)
    credibility = weights.credibility_of(values, times)
    is_trusted = visitor.member and is_trusted_invitee(visitor.member)
    standing = FULL_WEIGHT if is_trusted else weights.standing_of(values, times)

    def reweigh(vote: Vote) -> None:
        vote.weight = weights.weight_of(vote.share, standing, credibility)

    outdated = [
        pk
        for pk, _, _, share, weight in rows
        if weight != weights.weight_of(share, standing, credibility)
    ]
    row = Visitor.objects.filter(pk=visitor.pk)
    if (credibility, standing) != (visitor.credibility, visitor.standing):
        row.update(credibility=credibility, standing=standing)
    if outdated:
        # The flag stays, and the next round catches any vote that was cast meanwhile.
        rewrite(votes.filter(pk__in=outdated[:MOST_AT_ONCE]), reweigh)
    else:
        row.filter(vote_revision=visitor.vote_revision).update(unweighed=False)
