"""What a running experiment adds to a vote: one prediction and one statement."""

import time
from contextlib import suppress

from django.db import IntegrityError

from content.models import Item
from members.models import Visitor
from runtime.queries import execute
from voting.experiments.assignment import arm_of
from voting.history import history_of
from voting.taste.methods import strategies
from voting.taste.predicting import predict

# A vote that is cast again after Undo replaces the slip, but not the prediction.
STORE = (
    "INSERT INTO experiments_observation (arm_id, visitor_id, item_id, value, expected, time) "
    "VALUES (%s, %s, %s, %s, %s, %s) "
    "ON CONFLICT (arm_id, visitor_id, item_id) DO UPDATE SET value = excluded.value"
)


def observe(visitor: Visitor, item: Item, value: int) -> None:
    """Call it just before casting. If the vote then fails, the observation is never counted."""
    arm = arm_of(visitor)
    if arm is None or history_of(visitor).value_for(item.pk) is not None:
        return
    strategy = strategies().get(arm.strategy)
    expected = predict(visitor, [item], strategy.predictor if strategy else None).expected[0]
    # If the item or the visitor has just been deleted, it is for the ballot to say so.
    with suppress(IntegrityError):
        execute(STORE, [arm.pk, visitor.pk, item.pk, value, float(expected), time.time()])
