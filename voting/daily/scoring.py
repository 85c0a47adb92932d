"""What a guess is worth."""

from typing import NamedTuple

GUESSES = [halves / 2 for halves in range(2, 21)]
MOST_POINTS = 20
# Every average lies this near to some guess, so full marks are always possible.
BULLSEYE_TENTHS = 2


class Grade(NamedTuple):
    name: str
    fewest_points: int
    symbol: str


GRADES = (
    Grade("bullseye", MOST_POINTS, "🎯"),
    Grade("close", 14, "🟩"),
    Grade("fair", 7, "🟨"),
    Grade("far", 0, "🟥"),
)


def nearest_guess(number: float) -> float:
    return min(GUESSES, key=lambda guess: abs(guess - number))


def points_for(guess: float, average: float) -> int:
    """Full marks for a bullseye, and a point less for each tenth beyond.

    >>> [points_for(guess, 6.2) for guess in (6, 6.5, 7, 9)]
    [20, 19, 14, 0]
    """
    # In whole tenths, as the page shows the average.
    tenths = abs(round(10 * guess) - round(10 * average))
    return max(0, MOST_POINTS - max(0, tenths - BULLSEYE_TENTHS))


def grade_of(points: int) -> Grade:
    return next(grade for grade in GRADES if points >= grade.fewest_points)
