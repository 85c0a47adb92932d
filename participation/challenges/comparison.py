"""What a maker and a friend learn about each other."""

from statistics import fmean
from typing import NamedTuple

from content.models import Item
from participation.challenges.rounds import NEAR, Round
from recommend.taste.agreement import agreement_of

LOVED = 8
DISPUTED = 3
LISTED = 3


class Pair(NamedTuple):
    item: Item | None
    makers_vote: int
    friends_vote: int

    @property
    def gap(self) -> int:
        return abs(self.makers_vote - self.friends_vote)


class Comparison:
    """Its figures cover hidden and removed items too, so that both people get the same."""

    def __init__(self, rounds: list[Round]) -> None:
        self.rounds = [each for each in rounds if each.guess is not None]
        self.hits = sum(each.is_hit for each in self.rounds)
        self.pairs = pairs = [
            Pair(each.item, each.makers_vote, each.friends_vote)
            for each in self.rounds
            if each.friends_vote is not None
        ]
        self.agreement = agreement_of(
            [pair.makers_vote for pair in pairs], [pair.friends_vote for pair in pairs]
        )
        self.near = sum(pair.gap <= NEAR for pair in pairs)
        self.mean_gap = fmean(pair.gap for pair in pairs) if pairs else None

        shown = [pair for pair in pairs if pair.item]
        loved = [pair for pair in shown if min(pair.makers_vote, pair.friends_vote) >= LOVED]
        self.loved = sorted(loved, key=lambda pair: -pair.makers_vote - pair.friends_vote)[:LISTED]
        disputed = [pair for pair in shown if pair.gap >= DISPUTED]
        self.disputed = sorted(disputed, key=lambda pair: -pair.gap)[:LISTED]
