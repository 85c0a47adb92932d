"""Sums up the votes 1-10, in words or as SVG, which needs neither script nor inline style."""

from collections.abc import Sequence

from django.utils.formats import get_format
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext, ngettext

COLUMN = 16
TALLEST = 40
BASELINE = 48
AXIS = "".join(
    f'<text x="{COLUMN * value - COLUMN // 2}" y="59">{value}</text>' for value in range(1, 11)
)


def vote_summary(counts: Sequence[int]) -> str:
    """Such as "7.5 from 12 votes", given the counts of the votes 1-10."""
    count = sum(counts)
    if not count:
        return ""
    mean = sum(value * times for value, times in enumerate(counts, start=1)) / count
    sentence = ngettext("%(mean)s from %(count)s vote", "%(mean)s from %(count)s votes", count)
    digits = f"{int(10 * mean + 0.5) / 10}".replace(".", get_format("DECIMAL_SEPARATOR"))
    return sentence % {"mean": digits, "count": count}


def histogram(counts: Sequence[float], mine: int | None = None) -> SafeString:
    """Draw the counts or probabilities of the votes 1-10, with a dot over the vote `mine`."""
    most = max(counts, default=0) or 1
    total = sum(counts) or 1
    shapes, shares = [], []
    for value, count in enumerate(counts, start=1):
        height = max(1, round(TALLEST * count / most))
        left, top = COLUMN * (value - 1), BASELINE - height
        shapes.append(
            f'<rect class="v{value}" x="{left + 2}" y="{top}" width="12" height="{height}" rx="2"/>'
        )
        if value == mine:
            shapes.append(f'<circle cx="{left + 8}" cy="{top - 5}" r="3"/>')
        if count:
            shares.append(f"{value}: {count / total:.0%}")
    scale = gettext("Votes from 1 to 10.")
    label = escape(f"{scale} {', '.join(shares)}")
    return mark_safe(
        f'<svg class="chart histogram" viewBox="0 0 160 60" role="img" aria-label="{label}">'
        f"{''.join(shapes)}{AXIS}</svg>"
    )
