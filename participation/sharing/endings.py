"""Finds the part of a picture that a link preview hides, so as not to give the joke away."""

from collections.abc import Sequence
from itertools import accumulate

# Left, top, right and bottom, as shares of the width and height.
Box = Sequence[float]

# From this width over height, a picture without words is taken for a strip that ends on the right.
STRIP = 1.5
# Words that end above this height introduce the picture, which is then the punchline.
HEADING = 0.4
# Of the words' area. Within that, a caption or speech bubble is shown whole if it can be.
MOST_SHOWN = 0.8


def ending_of(lines: Sequence[Box], shape: float) -> list[Box]:
    """`lines` are in reading order, and `shape` is width over height. No line is cut through."""
    if not lines:
        return [(0.5, 0, 1, 1) if shape >= STRIP else (0, 0.5, 1, 1)]
    starts = [n for n in range(1, len(lines)) if not _continues(lines[n - 1], lines[n])]
    lowest = max(line[3] for line in lines)
    if lowest <= HEADING and not starts:
        return [(0, lowest + 0.02, 1, 1)]

    areas = list(accumulate((right - left) * (bottom - top) for left, top, right, bottom in lines))
    shown = {n: areas[n - 1] / (areas[-1] or 1) for n in range(1, len(lines))}
    allowed = [n for n, share in shown.items() if share <= MOST_SHOWN]
    cuts = [n for n in allowed if n in starts] or allowed
    first_hidden = min(cuts, key=lambda n: abs(shown[n] - 0.5), default=0)
    return [_with_margin(line, shape) for line in lines[first_hidden:]]


def _continues(above: Box, line: Box) -> bool:
    """Whether it is the next line of the same caption or speech bubble."""
    is_under = line[0] < above[2] and above[0] < line[2]
    return is_under and abs(line[1] - above[3]) < 0.8 * (line[3] - line[1])


def _with_margin(line: Box, shape: float) -> Box:
    left, top, right, bottom = line
    # The shorter side is the letters' height, also in a line that runs downwards.
    margin = min(bottom - top, (right - left) * shape) / 6
    return left - 2 * margin / shape, top, right + 2 * margin / shape, bottom + margin
