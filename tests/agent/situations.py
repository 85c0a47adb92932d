"""Invents the situations that Freddy can meet."""

from random import Random

from agent.conditions import DAY, GAME_MOMENTS, PARTY_MOMENTS
from agent.places import FEATURES, PLACES
from agent.situation import PartyMoment, Situation, Vote


def any_vote(chance: Random) -> Vote:
    low, high = chance.choice([(1, 10), (1, 10), (1, 10), (1, 3), (8, 10)])
    total = chance.choice([1, 10, 500, *range(16, 24), *range(60, 90)])
    others = chance.choice([0, 1, 5, 40, 300])
    kind = chance.choice(["text", "text", "text", "picture", "sound", "video"])
    return Vote(
        chance.randint(low, high),
        before=tuple(chance.randint(low, high) for _ in range(min(4, total - 1))),
        total=total,
        average=chance.uniform(2, 9),
        seconds=chance.choice([1, 2, 8, 20, 40, 300]) if total > 1 else None,
        others=others,
        crowd=chance.uniform(3, 8) if others else None,
        kind=kind,
        words=chance.choice([8, 40, 60, 150]) if kind == "text" else 0,
        mature=chance.random() < 0.05,
        guess=chance.randint(1, 10) if chance.random() < 0.1 else None,
    )


def any_situation(chance: Random) -> Situation:
    if chance.random() < 0.05:
        return Situation(away=10, party=PartyMoment(chance.choice([*PARTY_MOMENTS]), "Maria"))
    if chance.random() < 0.05:
        return Situation(away=10, moment=chance.choice([*GAME_MOMENTS]))
    vote = any_vote(chance) if chance.random() < 0.6 else None
    place = "item" if vote else chance.choice([*PLACES.values(), *[""] * 10])
    return Situation(
        place=place,
        name=chance.choice(["", "Maria"]),
        hour=chance.choice([None, chance.randrange(24)]),
        weekday=chance.randrange(7),
        away=chance.choice([None, 4000, 3 * DAY, 40 * DAY, *[10] * 40]),
        has_voted=bool(vote) or chance.random() < 0.5,
        vote=vote,
        distances=(chance.randrange(5),) * 8,
        own_item=place == "item" and chance.random() < 0.02,
        all_voted=place == "item" and chance.random() < 0.02,
        untried=frozenset(feature for feature in FEATURES if chance.random() < 0.2),
    )
