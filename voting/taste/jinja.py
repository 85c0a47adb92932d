"""The geometry of the charts in templates/taste/charts.html."""

from collections.abc import Sequence

from runtime.templating.registry import template_global

LEFT, WIDTH, TOP, HEIGHT = 40, 260, 20, 100


@template_global
def progress_marks(points: Sequence[tuple[int, int]]) -> list[dict[str, int]]:
    """From (votes, per cent) pairs, evenly spaced from left to right."""
    step = WIDTH / (len(points) - 1)
    return [
        {"x": round(LEFT + step * place), "y": TOP + HEIGHT - share, "votes": votes, "share": share}
        for place, (votes, share) in enumerate(points)
    ]


@template_global
def bar_width(vote: float) -> int:
    return round(WIDTH * vote / 10)
