"""Simulated visitors, who differ in how kindly, how much and how predictably they vote."""

import numpy as np
from scipy import stats

from voting.experiments.charts import charts_of
from voting.experiments.intervals import RISK, mean_of
from voting.experiments.measuring import results_of


def simulated_arm(random, visitors, lift=0.0):
    counts = np.ceil(random.lognormal(1.5, 1.3, visitors))
    noise = random.normal(0, 2, visitors) / np.sqrt(counts)
    means = np.clip(random.normal(6 + lift, 1.5, visitors) + noise, 1, 10)
    per_visit = counts / (1 + random.binomial(counts.astype(int) - 1, 0.05))
    return np.column_stack([counts, means, per_visit, random.gamma(4, 0.4, visitors)])


def verdicts(*tables):
    arms = [result | {"label": ""} for result in results_of(tables)]
    return [line.verdict for chart in charts_of(arms) for line in chart.lines[1:]]


def test_identical_arms_seldom_differ_however_often_the_admin_looks():
    random, trials, false_alarms = np.random.default_rng(1), 300, 0
    for _ in range(trials):
        first, second = simulated_arm(random, 3000), simulated_arm(random, 3000)
        looks = np.geomspace(30, 3000, 20).astype(int)
        seen = {verdict for size in looks for verdict in verdicts(first[:size], second[:size])}
        assert "unclear" in seen
        false_alarms += seen != {"unclear"}
    assert false_alarms <= RISK * trials


def test_an_arm_that_is_a_point_better_is_found_with_200_visitors():
    random = np.random.default_rng(2)
    found = [
        verdicts(simulated_arm(random, 200), simulated_arm(random, 200, lift=1))[0]
        for _ in range(200)
    ]
    assert found.count("better") >= 190


def test_a_larger_error_is_worse():
    arm = simulated_arm(np.random.default_rng(3), 100)
    assert verdicts(arm, arm + np.array([0, -2, 0, 2])) == ["worse", "unclear", "worse"]


def test_a_handful_of_visitors_settles_nothing():
    random = np.random.default_rng(4)
    assert set(verdicts(simulated_arm(random, 500), simulated_arm(random, 5, 4))) == {"early"}


def test_a_means_interval_is_students():
    sample = np.random.default_rng(5).normal(6, 2, 12)
    reference = stats.ttest_1samp(sample, 0).confidence_interval()
    assert np.allclose(mean_of(sample), (sample.mean(), *reference))
