"""Choosing the votes that a challenge shows."""

from random import SystemRandom

import numpy as np

from content.display import items_for
from content.models import Item
from content.visibility import is_veiled
from members.models import Visitor
from members.preferences import DEFAULTS
from participation.challenges.models import MOST_ITEMS, Challenge
from runtime.limits import DAY, RateLimit
from voting.history import history_of

MOST_OFFERED = 40
LATEST_VOTES = 200
NEW_CHALLENGES = RateLimit("challenges", 20, DAY)


def showable_votes(visitor: Visitor, language: str) -> dict[Item, int]:
    """Their latest votes on items that a newcomer may see, those in `language` first."""
    history = history_of(visitor)
    latest = np.s_[: -LATEST_VOTES - 1 : -1]
    values = dict(
        zip(history.item_ids[latest].tolist(), history.values[latest].tolist(), strict=True)
    )
    items = items_for(list(values), visitor.preferences)
    items.sort(key=lambda item: item.subject.language != language)
    return {item: values[item.pk] for item in items if not is_veiled(item, DEFAULTS)}


def suggested_items(votes: dict[Item, int], language: str) -> list[Item]:
    """Ten that run from their highest vote to their lowest, since equal votes tell nothing."""
    in_language = sum(item.subject.language == language for item in votes)
    offered = list(votes)[: min(MOST_OFFERED, max(in_language, MOST_ITEMS))]
    ranked = sorted(offered, key=votes.__getitem__, reverse=True)
    places = np.linspace(0, len(ranked) - 1, min(MOST_ITEMS, len(ranked))).round().astype(int)
    return [ranked[place] for place in places]


def make_challenge(maker: Visitor, name: str, votes: list[tuple[int, int]]) -> Challenge:
    NEW_CHALLENGES.hit(maker.pk)
    # The form lists them by vote, and that order would give the answers away.
    shuffled = SystemRandom().sample(votes, len(votes))
    return Challenge.objects.create(
        maker=maker, name=name, is_guest=maker.member_id is None, votes=shuffled
    )
