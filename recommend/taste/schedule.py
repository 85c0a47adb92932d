"""When training again is worth its cost."""

FEWEST_CHANGES = 5
GROWTH = 0.2


def is_stale(trained_on: int, changes: int) -> bool:
    """After a fifth more votes: often while a site is young, and six trainings' work in all."""
    return changes >= max(FEWEST_CHANGES, GROWTH * trained_on)
