"""Turning an experiment's observations into its results. Only the worker does this."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from django.utils import timezone

from members.research import opted_out_ids
from runtime.limits import MINUTE
from runtime.queries import fetch
from voting.experiments.assignment import draw
from voting.experiments.intervals import Sample, difference_of, mean_of
from voting.experiments.models import Arm, Experiment

PAUSE_BETWEEN_VISITS = 30 * MINUTE
MEASURES = ("vote", "visit", "error")
# Votes that failed, were withdrawn or are void are left out. Those that a merge has moved are not.
PER_VISITOR = """
    SELECT visitor_id, COUNT(*), AVG(value), 1.0 * COUNT(*) / SUM(opens_visit), AVG(error) FROM (
        SELECT seen.visitor_id, seen.value, ABS(seen.value - seen.expected) AS error,
            CASE WHEN seen.time - LAG(seen.time) OVER (
                PARTITION BY seen.visitor_id ORDER BY seen.time
            ) < %s THEN 0 ELSE 1 END AS opens_visit
        FROM experiments_observation AS seen
        WHERE seen.arm_id = %s AND (
            EXISTS (
                SELECT 1 FROM voting_vote WHERE visitor_id = seen.visitor_id AND NOT void
                AND item_id = seen.item_id AND origin IS NULL
            ) OR EXISTS (
                SELECT 1 FROM voting_vote WHERE visitor_id = seen.visitor_id AND NOT void
                AND origin = seen.item_id
            )
        )
    ) AS counted GROUP BY visitor_id
"""


def measure(experiment: Experiment) -> None:
    now, arms = timezone.now(), list(experiment.arms.all())
    results = results_of([_participants(arm, arms) for arm in arms])
    by_arm = {arm.pk: result for arm, result in zip(arms, results, strict=True)}
    Experiment.objects.filter(pk=experiment.pk).update(results=by_arm, measured=now)


def results_of(tables: Sequence[Sample]) -> list[dict[str, Any]]:
    """From each arm's table with a row per visitor: their number of votes, then the MEASURES."""
    control, comparisons = tables[0], len(MEASURES) * (len(tables) - 1)
    results = []
    for table in tables:
        result: dict[str, Any] = {"visitors": len(table), "votes": int(table[:, 0].sum())}
        for column, name in enumerate(MEASURES, start=1):
            result[name] = {"mean": mean_of(table[:, column]), "difference": None}
            if table is not control:
                difference = difference_of(table[:, column], control[:, column], comparisons)
                result[name]["difference"] = difference
        results.append(result)
    return results


def _participants(arm: Arm, arms: Sequence[Arm]) -> Sample:
    """A row of figures for each visitor in the arm.

    Signing in can bring along votes from another arm. Those are left out, so nobody is in two.
    """
    opted_out = opted_out_ids()
    rows = [
        figures
        for visitor_id, *figures in fetch(PER_VISITOR, [PAUSE_BETWEEN_VISITS, arm.pk])
        if visitor_id not in opted_out and draw(arms, visitor_id) is arm
    ]
    return np.array(rows, np.float64).reshape(-1, 1 + len(MEASURES))
