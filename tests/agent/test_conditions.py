"""What Freddy says is true only if each condition means what its remarks claim."""

import pytest

from agent.conditions import CONDITIONS, DAY
from agent.situation import Situation, Vote


def voted(value, *before, **details):
    return Situation(away=1, has_voted=True, vote=Vote(value, before, **details))


# A condition, a situation that just meets it, and one that just misses.
EDGES = [
    ("first_visit", Situation(), Situation(has_voted=True)),
    ("member_arrives", Situation(name="Al", away=1800), Situation(name="Al", away=1799)),
    ("back_after_days", Situation(away=2 * DAY), Situation(away=2 * DAY - 1)),
    ("back_after_weeks", Situation(away=14 * DAY), Situation(away=None)),
    ("first_vote", voted(5, total=1), voted(5, total=2)),
    ("milestone", voted(5, total=1500), voted(5, total=1501)),
    ("guessed_right", voted(5, guess=5), voted(5)),
    ("guessed_close", voted(5, guess=6), voted(5, guess=7)),
    ("guessed_wrong", voted(5, guess=3), voted(5, guess=4)),
    ("run_of_same", voted(7, 7, 7, 1), voted(7, 7)),
    ("run_of_high", voted(8, 9, 10, 8), voted(8, 9, 7, 8)),
    ("run_of_low", voted(3, 1, 2, 3), voted(4, 1, 2, 3)),
    ("drought_ends", voted(8, 5, 1, 2, 3), voted(8, 5, 1, 2)),
    ("mood_swing", voted(2, 9), voted(3, 9)),
    ("climbing", voted(9, 7, 4, 3), voted(9, 7, 4, 4)),
    ("falling", voted(3, 4, 7, 9), voted(9, 7, 4, 3)),
    ("above_crowd", voted(9, others=3, crowd=6.0), voted(9, others=2, crowd=6.0)),
    ("below_crowd", voted(3, others=3, crowd=6.0), voted(4, others=3, crowd=6.0)),
    ("with_crowd", voted(6, others=3, crowd=6.0), voted(6)),
    ("only_voter", voted(6), voted(6, others=1, crowd=6.0)),
    ("harsh", voted(3, total=15, average=4), voted(3, total=14, average=1)),
    ("quick_vote", voted(5, seconds=2.9), voted(5, seconds=None)),
    ("slow_vote", voted(5, seconds=120), voted(5, seconds=1800)),
    ("short_liked", voted(8, words=12), voted(8, words=0, kind="picture")),
    ("night", Situation(hour=0), Situation(hour=None)),
    ("monday", Situation(weekday=0), Situation(weekday=None)),
    ("tip_game", Situation(has_voted=True, untried=frozenset(["game"])), Situation(has_voted=True)),
]


@pytest.mark.parametrize(("name", "meets", "misses"), EDGES, ids=[edge[0] for edge in EDGES])
def test_a_condition_holds_exactly_when_it_should(name, meets, misses):
    assert CONDITIONS[name].holds(meets)
    assert not CONDITIONS[name].holds(misses)
