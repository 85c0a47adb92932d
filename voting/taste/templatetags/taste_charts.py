"""The charts of “Your taste”. These work out the geometry, and the templates draw it."""

from collections.abc import Sequence
from typing import Any

from django import template

register = template.Library()

LEFT, WIDTH, TOP, HEIGHT = 40, 260, 20, 100


@register.inclusion_tag("taste/certainty_chart.html")
def certainty_chart(points: Sequence[tuple[int, int]]) -> dict[str, Any]:
    """From (votes, per cent) pairs, evenly spaced from left to right."""
    step = WIDTH / (len(points) - 1)
    marks = [
        {"x": round(LEFT + step * place), "y": TOP + HEIGHT - share, "votes": votes, "share": share}
        for place, (votes, share) in enumerate(points)
    ]
    return {"marks": marks}


@register.inclusion_tag("taste/harshness_chart.html")
def harshness_chart(mine: float, usual: float) -> dict[str, Any]:
    """Two averages as bars on the scale of 1 to 10."""
    return {
        "mine": mine,
        "usual": usual,
        "mine_width": round(WIDTH * mine / 10),
        "usual_width": round(WIDTH * usual / 10),
    }
