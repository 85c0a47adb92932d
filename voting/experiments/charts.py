"""An experiment's results, laid out for the dashboard."""

from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

from django.utils.translation import gettext as _

from voting.experiments.models import Experiment
from voting.taste.methods import strategies

LEFT, RIGHT = 24, 296
ROW_HEIGHT = 44


@dataclass(frozen=True)
class Line:
    """One arm in one chart. An interval is its mean, its low end and its high end."""

    label: str
    interval: list[float] | None
    difference: list[float] | None
    more_is_better: bool

    @property
    def verdict(self) -> str:
        if self.difference is None:
            return "early"
        mean, low, high = self.difference
        if low <= 0 <= high:
            return "unclear"
        return "better" if (mean > 0) == self.more_is_better else "worse"


@dataclass(frozen=True)
class Chart:
    title: str
    explanation: str
    lines: list[Line]

    @property
    def axis_y(self) -> int:
        return ROW_HEIGHT * len(self.lines)

    @property
    def span(self) -> tuple[float, float] | None:
        ends = [end for line in self.lines for end in line.interval or ()]
        return (min(ends) - 0.05, max(ends) + 0.05) if ends else None

    @property
    def marks(self) -> list[dict[str, Any]]:
        low, high = self.span or (0, 1)
        scale = (RIGHT - LEFT) / (high - low)
        return [
            {
                "line": line,
                "y": row * ROW_HEIGHT,
                "x": [round(LEFT + (value - low) * scale) for value in line.interval or ()],
            }
            for row, line in enumerate(self.lines)
        ]


def arms_of(experiment: Experiment) -> list[dict[str, Any]]:
    arms = list(experiment.arms.all())
    return [
        {
            "label": f"{letter}: {arm.strategy}",
            "percent": round(100 * arm.share / sum(each.share for each in arms)),
            "is_missing": arm.strategy not in strategies(),
            **experiment.results.get(str(arm.pk), {}),
        }
        for letter, arm in zip(ascii_uppercase, arms, strict=False)
    ]


def charts_of(arms: list[dict[str, Any]]) -> list[Chart]:
    def lines(name: str, *, more_is_better: bool = True) -> list[Line]:
        return [
            Line(arm["label"], arm[name]["mean"], arm[name]["difference"], more_is_better)
            for arm in arms
        ]

    if not any(arm.get("votes") for arm in arms):
        return []
    return [
        Chart(_("Mean vote"), _("How much visitors liked what they got."), lines("vote")),
        Chart(_("Votes per visit"), _("Half an hour without a vote ends a visit."), lines("visit")),
        Chart(
            _("Prediction error"),
            _("How far a vote was from what had been predicted. Lower is better."),
            lines("error", more_is_better=False),
        ),
    ]
