"""Which arm a visitor is in. It follows from a hash, so it needs neither a query nor a row."""

import hashlib
from collections.abc import Sequence

from members.models import Visitor
from runtime.local_caches import LocalCache
from voting.experiments.models import EXPERIMENTS, Arm

_running_arms: LocalCache[list[Arm]] = LocalCache(
    lambda _: list(Arm.objects.filter(experiment__running=True)), follows=EXPERIMENTS
)


def arm_of(visitor: Visitor) -> Arm | None:
    """None if no experiment runs, or if they have no number yet, opted out or chose a strategy."""
    arms, preferences = _running_arms.get(), visitor.preferences
    if not arms or visitor.pk is None or not preferences.in_research or preferences.surprise_me:
        return None
    return draw(arms, visitor.pk)


def draw(arms: Sequence[Arm], visitor_id: int) -> Arm:
    """Pick an arm by hashing the visitor's id, which unlike their key survives signing up."""
    digest = hashlib.sha256(f"{arms[0].experiment_id}:{visitor_id}".encode()).digest()
    lots = [arm for arm in arms for _ in range(arm.share)]
    return lots[int.from_bytes(digest[:8]) % len(lots)]
