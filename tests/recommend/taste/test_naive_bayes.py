import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommend.taste import History
from recommend.taste.naive_bayes import UserModel

TEXTS = {1: "cat cat dog", 2: "dog law", 3: "law law", 4: "Γάτα", 5: ""}


def caught_up(votes, *, model=None, maturity=100, forgets=False, texts=TEXTS):
    model = model or UserModel()
    model.catch_up(History.of(votes), lambda ids: texts, maturity, forgets=forgets)
    return model


def test_it_follows_the_formula():
    prediction = caught_up({1: 9, 2: 2, 3: 2}).predict(["cat law unheard"])
    nine, two = 1 / 3 * (3 / 6) * (1 / 6), 2 / 3 * (1 / 7) * (4 / 7)
    assert prediction.distribution[0, [8, 1]] == pytest.approx(np.array([nine, two]) / (nine + two))
    assert prediction.guess[0] == prediction.expected[0] == 2


@pytest.mark.parametrize(("forgets", "vocabulary"), [(False, {"cat", "dog"}), (True, {"law"})])
def test_at_maturity_it_stops_learning_or_forgets_the_oldest(forgets, vocabulary):
    assert caught_up({1: 9, 2: 2, 3: 2}, maturity=1, forgets=forgets).vocabulary == vocabulary


def test_a_new_vote_reads_only_its_own_text():
    model, asked = caught_up({1: 9, 2: 2}), []
    history = History.of({1: 9, 2: 2, 3: 5})
    for _ in range(2):
        model.catch_up(history, lambda ids: asked.extend(ids) or TEXTS, 100, forgets=False)
    assert asked == [3]


@given(st.lists(st.dictionaries(st.integers(1, 5), st.integers(1, 10)), min_size=1), st.booleans())
def test_after_any_changes_it_equals_a_model_built_afresh(histories, forgets):
    model = UserModel()
    for votes in histories:
        caught_up(votes, model=model, maturity=3, forgets=forgets)
    assert model.counts == caught_up(histories[-1], maturity=3, forgets=forgets).counts


def test_forgetting_an_item_that_was_edited_leaves_none_of_its_words():
    model = caught_up({2: 2}, model=caught_up({1: 9, 2: 2}), texts=TEXTS | {1: "edited"})
    assert model.counts == caught_up({2: 2}).counts
