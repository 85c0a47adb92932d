"""Tells a drawing made of characters, which needs a fixed-width font, from prose."""

import re

LEAST_LINES = 3
STROKE = re.compile(r"[\\/|_^<>()\[\]{}#*=+~`'\".,:;@─-▟⠀-⣿-]")
# Prose has the others too, in an ellipsis or a rule.
LINE_STROKE = re.compile(r"[\\/|_^#─-▟⠀-⣿]")


def is_ascii_art(text: str) -> bool:
    lines = ["".join(line.split()) for line in text[:5000].splitlines()]
    drawn = [line for line in lines if line and 2 * len(STROKE.findall(line)) >= len(line)]
    return len(drawn) >= LEAST_LINES and any(map(LINE_STROKE.search, drawn))
