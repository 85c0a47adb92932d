from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.taste.invented import invent
from benchmarks.taste.protocol import exact_share, load, predict_hidden, rmse, tuning_split
from recommend.taste import History, ItemAverage, Items, TasteModel, Votes, factorisation
from recommend.taste.gaussians import invert
from recommend.taste.traits import Family
from tests.recommend.taste.community import CATS, ITEMS, LAWYERS, two_camps


def fitted(items=ITEMS, votes=None):
    model = TasteModel()
    model.fit(items, two_camps() if votes is None else votes)
    return model


def test_ten_people_are_enough_to_tell_two_tastes_apart_without_words():
    wordless = Items.of(ITEMS.ids)
    expected = fitted(wordless).predict(History.of({1: 9, 11: 2}), wordless).expected
    assert expected[:10].min() > 7 > 4 > expected[10:].max()


def test_ten_people_who_vote_at_random_teach_it_no_false_confidence():
    votes, random = two_camps(), np.random.default_rng(0)
    noise = Votes.of(votes.visitors, votes.items, random.integers(1, 11, len(votes)))
    prediction = fitted(votes=noise).predict(History.of({1: 9, 11: 2}), ITEMS)
    assert np.abs(prediction.expected - 5.5).max() < 1.5
    assert prediction.distribution.max() < 0.35


def test_with_no_community_it_learns_the_words_that_a_visitor_likes():
    history = History.of(dict.fromkeys(CATS[:3], 10) | dict.fromkeys(LAWYERS[:3], 1))
    lawyer, cat = fitted(votes=Votes.of([], [], [])).predict(history, Items.of([10, 20])).expected
    assert cat > lawyer + 1


@pytest.mark.parametrize("value", [1, 10])
@pytest.mark.parametrize("votes", [two_camps(), Votes.of([], [], [])], ids=["trained", "empty"])
def test_a_visitor_who_always_gives_one_vote_is_expected_to_give_it_again(votes, value):
    history = History.of(dict.fromkeys(LAWYERS[:8] + CATS[:8], value))
    prediction = fitted(votes=votes).predict(history, Items.of([10, 20, 99]))
    assert prediction.guess.tolist() == [value] * 3
    assert prediction.expected == pytest.approx([value] * 3, abs=1.2)


SIDES = {
    "topics": [[1]] * 10 + [[2]] * 10,
    "kinds": ["text"] * 10 + ["picture"] * 10,
    "sources": ["Wilde"] * 10 + ["Twain"] * 10,
    "uploaders": np.repeat([7, 8], 10),
    "subjects": np.repeat([7, 8], 10),
    "vectors": np.repeat([[1, 0, 1], [0, 1, 1]], 10, axis=0),
}


@pytest.mark.parametrize("column", SIDES)
def test_with_no_community_it_learns_from_whatever_tells_items_apart(column):
    items = Items.of(ITEMS.ids, **{column: SIDES[column]})
    history = History.of(dict.fromkeys(CATS[:3], 10) | dict.fromkeys(LAWYERS[:3], 1))
    expected = fitted(items, Votes.of([], [], [])).predict(history, items).expected
    assert expected[19] > expected[9] + 1


def test_a_liking_for_a_topic_carries_over_to_its_sibling():
    items = Items.of(range(8), topics=[[1, 2]] * 2 + [[1, 3]] * 2 + [[4]] * 2 + [[5]] * 2)
    prediction = fitted(items, Votes.of([], [], [])).predict(History.of({0: 10, 4: 2}), items)
    same, sibling, unrelated = prediction.expected[[1, 2, 6]]
    assert same > sibling > unrelated


def test_it_stops_trusting_a_trait_that_explains_nothing():
    random = np.random.default_rng(0)
    topics, uploaders = random.integers(1, 41, (2, 2000))
    items = Items.of(range(2000), topics=topics[:, None].tolist(), uploaders=uploaders)
    visitors = np.repeat(range(150), 40)
    voted = np.concatenate([random.permutation(2000)[:40] for _ in range(150)])
    liking = random.normal(0, 1.5, (150, 41))[visitors, uploaders[voted]]
    values = (6 + liking + random.normal(0, 1, len(voted))).round().clip(1, 10)
    trust = fitted(items, Votes.of(visitors, voted, values)).trust
    assert trust[Family.TOPIC] < 0.2
    assert trust[Family.UPLOADER] > 1


def test_a_taste_learned_vote_by_vote_equals_one_worked_out_afresh():
    items, votes = invent(visitors=200, votes=3000, items=150)
    model, random = fitted(items, votes), np.random.default_rng(0)
    history, taste = History(), None
    for item in random.permutation(160)[:100]:
        history = history.plus(item, random.integers(1, 11))
        taste, afresh = model.taste(history, taste), model.taste(history)
        assert taste.mean == pytest.approx(afresh.mean, abs=1e-3)
        assert taste.weights == pytest.approx(afresh.weights, abs=1e-3)
    personal = (model.profiles(items).factors - model.factors[-1]) @ taste.mean
    personal += model.detail_scores(items.ids, taste.weights)
    assert model.influences(history, items).sum(axis=1) == pytest.approx(personal, abs=1e-3)


def test_vectors_from_another_encoder_are_ignored():
    model = fitted(replace(ITEMS, vectors=SIDES["vectors"]))
    with_vector, without = Items.of([30], vectors=[[1, 2]]), Items.of([30])
    assert (
        model.predict(History(), with_vector).expected == model.predict(History(), without).expected
    )


def test_a_new_item_is_judged_by_its_uploader():
    votes = two_camps().where(two_camps().visitors % 2 == 0)
    model = fitted(Items.of(ITEMS.ids, uploaders=[7] * 10 + [8] * 10), votes)
    good, unknown, bad = model.predict(History(), Items.of([30] * 3, uploaders=[7, 9, 8])).expected
    assert good > unknown + 1 > bad + 2


def test_a_new_item_follows_its_first_votes_more_as_they_add_up():
    newer = Items.of([30] * 4, weights=[20, 0, 2, 20], totals=[20, 0, 20, 200])
    assert (np.diff(fitted().predict(History(), newer).expected) > 0).all()


def test_tallies_that_training_has_seen_are_not_counted_twice():
    votes, model = two_camps(), fitted()
    totals = np.bincount(votes.items, votes.values)[1:]
    tallied = Items.of(ITEMS.ids, weights=[10] * 20, totals=totals)
    expected = model.predict(History(), ITEMS).expected
    assert model.predict(History(), tallied).expected == pytest.approx(expected)


def test_the_influences_of_the_votes_add_up_to_the_personal_part_of_the_estimate():
    model, history = fitted(), History.of({1: 9, 2: 4, 11: 2})
    taste = model.taste(history)
    personal = (model.profiles(ITEMS).factors - model.factors[-1]) @ taste.mean
    personal += model.detail_scores(ITEMS.ids, taste.weights)
    assert model.influences(history, ITEMS).sum(axis=1) == pytest.approx(personal, abs=1e-4)


@settings(max_examples=25)
@given(
    st.integers(1, 300), st.integers(1, 20), st.sets(st.integers(1, 10), min_size=1), st.randoms()
)
def test_no_community_is_too_odd_to_learn(people, item_count, used, randoms):
    random = np.random.default_rng(randoms.getrandbits(32))
    visitors, items = np.nonzero(random.random((people, item_count)) < 2 * random.random())
    values = random.choice(list(used), (people, item_count))[visitors * (people % 2), items]
    weights = random.choice([0.001, 1], len(items))
    model = fitted(votes=Votes.of(visitors, items + 1, values, weights))
    expected = model.predict(History.of({1: 10, 2: 1}), ITEMS).expected
    assert ((expected >= 1) & (expected <= 10)).all()


def test_it_finds_the_factors_of_a_sparse_community():
    items, votes = invent(visitors=6000, votes=70_000, items=600)
    assert 7 <= len(fitted(Items.of(items.ids), votes).centre) - 1 <= 10  # It was made with 8.


def test_training_in_blocks_of_visitors_gives_the_same_model(monkeypatch):
    whole = fitted().appeal
    monkeypatch.setattr(factorisation, "VISITORS_AT_ONCE", 3)
    assert fitted().appeal == pytest.approx(whole, abs=1e-3)


def test_stacked_inverses_agree_with_lapack():
    roots = np.random.default_rng(0).standard_normal((600, 5, 5))
    matrices = roots @ roots.swapaxes(1, 2) + np.eye(5)
    assert np.allclose(invert(matrices.T).T, np.linalg.inv(matrices))


@pytest.mark.slow
@pytest.mark.parametrize(("name", "gain"), [("jester", 0.3), ("movietweetings", 0.18)])
def test_on_real_votes_it_is_far_ahead_of_the_item_average(shared_data, name, gain):
    data = tuning_split(load(shared_data / name))
    errors, exact = [], []
    for predictor in TasteModel(), ItemAverage():
        predictor.fit(data.items, data.community)
        predictions = predict_hidden(predictor, data, 10)
        errors.append(rmse([each.expected for each in predictions], data.truth))
        exact.append(exact_share([each.guess for each in predictions], data.truth))
    assert errors[0] < errors[1] - gain
    assert exact[0] > max(0.25, exact[1])
