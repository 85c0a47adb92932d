import pytest

from members.visitors import change_preferences
from runtime import local_caches
from tests.cast import make_item, make_visitor
from voting import ballot
from voting.history import history_of
from voting.item_pools import pool_of
from voting.next_item import next_item, unvoted
from voting.taste import predicting
from voting.taste.choosing import choose
from voting.taste.methods import strategies
from voting.taste.models import TasteSettings
from voting.taste.publishing import taste_model
from voting.taste.reading import votes_of
from voting.taste.training import retrain


def offers(visitor, subject, turns=40):
    return {next_item(visitor, subject.pk).item for _ in range(turns)}


@pytest.mark.parametrize("strategy", ["curious", "probably-liked"])
def test_a_cat_lover_gets_cat_jokes(camps, cat_lover, jokes, strategy):
    TasteSettings(strategy=strategy).save()
    assert offers(cat_lover, jokes) <= set(camps.cats[3:])


def test_surprise_me_brings_anything_unvoted(camps, cat_lover, jokes):
    change_preferences(cat_lover, surprise_me=True)
    offered = offers(cat_lover, jokes)
    assert offered & set(camps.lawyers)
    assert offered <= {*camps.cats[3:], *camps.lawyers[3:]}


@pytest.mark.parametrize("strategy", strategies())
def test_a_subject_with_one_wordless_item_works_before_any_training(jokes, strategy, caplog):
    TasteSettings(strategy=strategy).save()
    item = make_item(jokes, "", "")
    assert next_item(make_visitor(), jokes.pk).item == item
    assert not caplog.records


def test_a_new_upload_has_ten_votes_within_the_next_five_hundred(camps, jokes, member):
    upload = make_item(jokes, uploader=member)
    for _ in range(500):
        visitor = make_visitor()
        item = next_item(visitor, jokes.pk).item
        ballot.cast(visitor, item, 1 if item == upload else 9)
        if item == upload and item.vote_count == 10:
            return
    pytest.fail("The upload was starved.")


def test_choosing_makes_no_query(camps, cat_lover, jokes, django_assert_num_queries):
    pool = pool_of(jokes.pk)
    turn = cat_lover, history_of(cat_lover), pool, unvoted(cat_lover, pool)
    choose(*turn)
    with local_caches.as_when_serving(), django_assert_num_queries(0):
        choose(*turn)


def test_a_kept_taste_follows_votes_changes_and_retraining(camps, cat_lover):
    steps = [
        lambda: None,
        lambda: ballot.cast(cat_lover, camps.cats[5], 9),
        lambda: ballot.cast(cat_lover, camps.cats[0], 1),
        retrain,
    ]
    for step in steps:
        step()
        kept = predicting.taste_of(history_of(cat_lover), taste_model())
        assert kept.mean == pytest.approx(taste_model().taste(votes_of(cat_lover)).mean, abs=1e-4)
