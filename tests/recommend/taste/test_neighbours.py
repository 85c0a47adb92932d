import pytest

from recommend.taste import History, Items, NearestVisitor, Neighbours, Votes

ITEMS = Items.of(range(1, 8))
# In order of activity: a twin, an opposite, and a stranger with no item in common.
TWIN = {1: 9, 2: 2, 3: 8, 4: 10, 5: 7, 6: 3}
OPPOSITE = {1: 1, 2: 10, 4: 2, 6: 9}
STRANGER = {4: 5, 7: 10}
ME = History.of({1: 10, 2: 2, 3: 6})


def fitted(predictor):
    people = enumerate([TWIN, OPPOSITE, STRANGER])
    rows = [(visitor, *vote) for visitor, votes in people for vote in votes.items()]
    predictor.fit(ITEMS, Votes.of(*zip(*rows, strict=True)))
    return predictor


def test_the_literal_distance_is_the_root_of_the_summed_squares():
    assert fitted(NearestVisitor()).distances(ME) ** 2 == pytest.approx([1 + 4, 81 + 64, 0])


def test_it_compares_only_the_most_active_on_the_latest_common_items():
    distances = fitted(NearestVisitor(compared=2, common=1)).distances(ME)
    assert distances == pytest.approx([2, 8])


def test_the_literal_form_copies_a_stranger_and_the_corrected_form_the_twin():
    assert fitted(NearestVisitor()).predict(ME, Items.of([4])).expected[0] == 5
    assert fitted(Neighbours(nearest=1)).predict(ME, Items.of([4])).guess[0] == 10


def test_a_collection_merges_each_neighbours_best_by_their_average():
    matching = fitted(Neighbours(nearest=2))
    assert matching.collection(ME, ITEMS.ids, 3) == [(7, 10), (4, 7.5), (5, 7)]
    assert matching.collection(ME, ITEMS.ids[:6], 1) == [(4, 7.5)]
