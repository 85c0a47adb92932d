"""Picks Freddy's remark. Conditions that rank higher win, and recently used ones lose rank."""

from random import Random

from agent.conditions import CONDITIONS
from agent.repertoire import Remark, Repertoire
from agent.situation import Situation

# No remark returns within this many pages.
BARRED_PAGES = 10
# What a family loses for having spoken one page ago, two pages ago, and so on.
FATIGUE = (24, 20, 17, 14, 12, 10, 8, 6, 4, 2)
# What a condition loses when he remembers saying all of its remarks.
STALENESS = 30


def choose(situation: Situation, said: list[str], repertoire: Repertoire, chance: Random) -> Remark:
    """`said` holds the keys of his latest remarks, newest first.

    standing = rank - fatigue of its family - staleness + a random fraction that breaks ties
    """
    fatigue: dict[str, int] = {}
    for key, loss in zip(said, FATIGUE, strict=False):
        if earlier := repertoire.by_key.get(key):
            family = earlier.condition.family or earlier.condition.name
            fatigue[family] = fatigue.get(family, 0) + loss
    remembered = set(said)
    best: list[Remark] = []
    highest = float("-inf")
    for condition in CONDITIONS.values():
        if condition.rank + 1 <= highest:
            break
        if not condition.holds(situation):
            continue
        standing = condition.rank - fatigue.get(condition.family or condition.name, 0)
        if standing + 1 <= highest:
            continue
        remarks = repertoire.by_condition.get(condition.name, [])
        available = [remark for remark in remarks if remark.key not in remembered]
        if not available and standing - STALENESS + 1 > highest:
            standing -= STALENESS
            barred = said[:BARRED_PAGES]
            allowed = [remark for remark in remarks if remark.key not in barred]
            available = sorted(allowed, key=lambda remark: said.index(remark.key))[-1:]
        if available and (drawn := standing + chance.random()) > highest:
            best, highest = available, drawn
    # "anytime" has more remarks than can be barred, so there is always one.
    last = repertoire.by_key.get(said[0]) if said else None
    return chance.choice([each for each in best if not last or each.face != last.face] or best)
