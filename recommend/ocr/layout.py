"""Puts lines of text into reading order: paragraph by paragraph, and panel by panel."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top


class Line(NamedTuple):
    text: str
    box: Box


Paragraph = list[Line]


def paragraphs(lines: Sequence[Line]) -> list[Paragraph]:
    """Group the lines that belong together, such as a speech bubble's. Boxes are in pixels."""
    groups = list(range(len(lines)))
    for first, second in combinations(range(len(lines)), 2):
        if _belong_together(lines[first].box, lines[second].box):
            old, new = groups[second], groups[first]
            groups = [new if group == old else group for group in groups]
    found = [
        _row_by_row([line for line, its in zip(lines, groups, strict=True) if its == group])
        for group in sorted(set(groups))
    ]
    return _in_order(found)


def _belong_together(one: Box, other: Box) -> bool:
    small, large = sorted((one.height, other.height))
    across = max(one.left, other.left) - min(one.right, other.right)
    down = max(one.top, other.top) - min(one.bottom, other.bottom)
    side_by_side = down < -0.6 * small and across < 0.35 * small
    stacked = down < 0.5 * small and across < -0.5 * small
    return large < 1.8 * small and (side_by_side or stacked)


def _row_by_row(lines: list[Line]) -> Paragraph:
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.box.top + line.box.bottom):
        first = rows[-1][0].box if rows else None
        if first and _middle(line.box) - _middle(first) < 0.4 * min(first.height, line.box.height):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [line for row in rows for line in sorted(row, key=lambda line: line.box.left)]


def _middle(box: Box) -> float:
    return (box.top + box.bottom) / 2


def _in_order(found: list[Paragraph]) -> list[Paragraph]:
    """The recursive XY cut: split into rows where there is a gap, or else into columns."""
    for start, end in ((1, 3), (0, 2)):
        parts: list[list[Paragraph]] = []
        reached = float("-inf")
        for paragraph in sorted(found, key=lambda each: _around(each)[start]):
            box = _around(paragraph)
            if box[start] >= reached:
                parts.append([])
            parts[-1].append(paragraph)
            # The detector's boxes have margins, which may overlap.
            reached = max(reached, box[end] - 0.3 * paragraph[-1].box.height)
        if len(parts) > 1:
            return [paragraph for part in parts for paragraph in _in_order(part)]
    return sorted(found, key=lambda paragraph: _around(paragraph).top)


def _around(lines: Iterable[Line]) -> Box:
    lefts, tops, rights, bottoms = zip(*(line.box for line in lines), strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def as_text(found: Iterable[Paragraph]) -> str:
    """One paragraph to a line."""
    return "\n".join(" ".join(line.text for line in paragraph) for paragraph in found)
