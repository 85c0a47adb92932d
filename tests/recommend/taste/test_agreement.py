import numpy as np
import pytest

from recommend.taste.agreement import Agreement, agreement_of


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ([1, 2, 3, 4, 5, 6], [5, 6, 7, 8, 9, 10], Agreement.SAME_ORDER),
        ([1, 3, 5, 7, 9], [10, 8, 5, 4, 1], Agreement.OPPOSITE),
        ([1, 5, 10], [1, 5, 10], Agreement.UNCLEAR),
        ([], [], Agreement.UNCLEAR),
    ],
)
def test_a_verdict_needs_evidence(first, second, expected):
    assert agreement_of(first, second) == expected


def test_unrelated_people_seldom_get_a_verdict():
    votes = np.random.default_rng(1).integers(1, 11, (300, 2, 10))
    verdicts = [agreement_of(first, second) for first, second in votes]
    assert verdicts.count(Agreement.UNCLEAR) > 0.85 * len(votes)
