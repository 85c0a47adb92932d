"""What every predictor promises."""

import numpy as np
import pytest

from recommend.taste import PREDICTORS, History, Items, Votes
from tests.recommend.taste.community import ITEMS, two_camps

NO_VOTES = Votes.of([], [], [])
NEWCOMER = History.of({1: 9, 2: 10, 11: 2})


@pytest.fixture(params=PREDICTORS, ids=lambda kind: kind.name)
def kind(request):
    return request.param


def fitted(kind, items=ITEMS, votes=None):
    predictor = kind()
    predictor.fit(items, two_camps() if votes is None else votes)
    return predictor


def assert_well_formed(prediction, count):
    assert prediction.distribution.shape == (count, 10)
    assert (prediction.distribution >= 0).all()
    assert prediction.distribution.sum(axis=1) == pytest.approx(np.ones(count), abs=1e-5)
    assert prediction.expected.shape == (count,)
    assert ((prediction.expected >= 1) & (prediction.expected <= 10)).all()
    assert set(prediction.guess.tolist()) <= set(range(1, 11))


@pytest.mark.parametrize(
    "history",
    [History(), NEWCOMER, History.of(dict.fromkeys(range(1, 21), 10)), History.of({10**15: 4})],
    ids=["no votes", "a few", "only tens", "an unknown item"],
)
def test_any_visitor_gets_a_distribution_over_the_scale(kind, history):
    assert_well_formed(fitted(kind).predict(history, ITEMS), len(ITEMS))


@pytest.mark.parametrize(
    ("items", "votes"),
    [
        (Items.of([]), NO_VOTES),
        (ITEMS, NO_VOTES),
        (Items.of([1]), Votes.of([5], [1], [10])),
        (Items.of([1, 2]), Votes.of([5, 5], [1, 2], [10, 1], weights=[0, 0])),
        (Items.of([1]), Votes.of([5, 5], [8, 9], [10, 10])),
    ],
    ids=["no items", "no votes", "one wordless item", "no trusted votes", "unknown items"],
)
def test_a_bare_site_can_be_learned(kind, items, votes):
    predictor = fitted(kind, items, votes)
    for history in History(), NEWCOMER:
        assert_well_formed(predictor.predict(history, ITEMS), len(ITEMS))


def test_items_newer_than_the_training_are_predicted(kind):
    newer = Items.of([500, 10**15], ["a lawyer in court", ""], uploaders=[3, 0])
    assert_well_formed(fitted(kind).predict(NEWCOMER, newer), 2)


def test_asking_about_nothing_gives_nothing(kind):
    assert_well_formed(fitted(kind).predict(NEWCOMER, Items.of([])), 0)


def test_an_item_gets_the_same_answer_alone_as_among_others(kind):
    predictor = fitted(kind)
    together = predictor.predict(NEWCOMER, ITEMS).distribution[4]
    alone = predictor.predict(NEWCOMER, ITEMS.at(np.array([4]))).distribution[0]
    assert alone == pytest.approx(together, abs=1e-5)


def test_training_again_or_saving_and_loading_changes_nothing(kind):
    predictor = fitted(kind)
    before = predictor.predict(NEWCOMER, ITEMS).distribution
    for copy in fitted(kind), kind.from_bytes(predictor.to_bytes()):
        assert np.array_equal(copy.predict(NEWCOMER, ITEMS).distribution, before)


def test_votes_without_weight_teach_nothing(kind):
    honest = two_camps()
    stuffed = Votes.of(
        np.append(honest.visitors, range(1000, 1200)),
        np.append(honest.items, [11] * 200),
        np.append(honest.values, [10] * 200),
        np.append(honest.weights, [0] * 200),
    )
    expected = fitted(kind).predict(NEWCOMER, ITEMS).expected
    assert fitted(kind, votes=stuffed).predict(NEWCOMER, ITEMS).expected == pytest.approx(expected)


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        (([1], [1], [11]), "from 1 to 10"),
        (([1], [1], [5.5]), "from 1 to 10"),
        (([1], [-1], [5]), "negative"),
        (([1, 2], [1], [5]), "differ in length"),
        (([1], [1], [5], [float("nan")]), "from 0 to 1"),
    ],
)
def test_bad_votes_are_refused_with_the_cause(columns, message):
    with pytest.raises(ValueError, match=message):
        Votes.of(*columns)
