"""What a round's answers come to. Pages ask for this only once the round is revealed."""

from collections import Counter
from statistics import fmean
from typing import NamedTuple

from participation.party.models import Caption, Guest
from participation.party.room import Room

# By how far the guess was from the vote.
POINTS_FOR_GUESS = {0: 300, 1: 200, 2: 100}
POINTS_PER_PICK, POINTS_FOR_WINNING = 100, 200


class CaptionResult(NamedTuple):
    caption: Caption
    # None for Freddy.
    author: Guest | None
    fans: list[Guest]


def votes_of(room: Room) -> dict[Guest, int]:
    return {room.guests[pk]: answer.value for pk, answer in room.answers.items() if answer.value}


def average_of(room: Room) -> float | None:
    votes = votes_of(room)
    return fmean(votes.values()) if votes else None


def spotlight_vote(room: Room) -> int | None:
    return votes_of(room).get(room.spotlight) if room.spotlight else None


def entries_of(room: Room) -> list[CaptionResult]:
    """The captions, with the most picked first."""
    entries = [
        CaptionResult(
            caption,
            room.guests.get(author_id or 0),
            [room.guests[pk] for pk, each in room.answers.items() if each.pick == caption.number],
        )
        for author_id, caption in room.captions.items()
    ]
    return sorted(entries, key=lambda entry: -len(entry.fans))


def winning_captions(room: Room) -> list[Caption]:
    """Several, if they tie."""
    entries = entries_of(room)
    return [e.caption for e in entries if e.fans and len(e.fans) == len(entries[0].fans)]


def points_of(room: Room) -> Counter[int]:
    """By visitor id. A vote earns nothing, so nobody has a reason to bend it."""
    points: Counter[int] = Counter()
    if value := spotlight_vote(room):
        for visitor_id, answer in room.answers.items():
            if answer.guess:
                points[visitor_id] = POINTS_FOR_GUESS.get(abs(answer.guess - value), 0)
    winners = winning_captions(room)
    for caption, author, fans in entries_of(room):
        if author:
            bonus = POINTS_FOR_WINNING * (caption in winners)
            points[author.visitor_id] = POINTS_PER_PICK * len(fans) + bonus
    return points
