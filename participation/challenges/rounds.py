"""A challenge's rounds, as one viewer may see them."""

from dataclasses import dataclass, replace

from content.fixed_lists import current_items
from content.models import Item
from content.visibility import is_veiled
from members.models import Visitor
from participation.challenges.models import Challenge, Reply

# A guess within this many points is a hit.
NEAR = 1


@dataclass(frozen=True)
class Round:
    position: int
    # None if it is gone, or the viewer's preferences hide it.
    item: Item | None
    makers_vote: int
    friends_vote: int | None = None
    guess: int | None = None

    @property
    def is_left(self) -> bool:
        return self.item is not None and self.guess is None

    @property
    def is_hit(self) -> bool:
        return self.guess is not None and abs(self.guess - self.makers_vote) <= NEAR

    @property
    def state(self) -> str:
        if self.guess is None:
            return "left" if self.item else "skipped"
        return "close" if self.is_hit else "far"


def rounds_of(challenge: Challenge, viewer: Visitor) -> list[Round]:
    items = current_items([item_id for item_id, _ in challenge.votes])
    shown = [item if item and not is_veiled(item, viewer.preferences) else None for item in items]
    return [
        Round(position, item, value)
        for position, (item, (_, value)) in enumerate(zip(shown, challenge.votes, strict=True), 1)
    ]


def answered_by(reply: Reply, rounds: list[Round]) -> list[Round]:
    return [
        replace(
            each,
            friends_vote=reply.votes.get(str(each.position)),
            guess=reply.guesses.get(str(each.position)),
        )
        for each in rounds
    ]
