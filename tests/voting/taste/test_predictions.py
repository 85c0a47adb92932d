from dataclasses import replace

import numpy as np
import pytest

from benchmarks.taste.protocol import HIDDEN, load, predict_hidden, rmse
from content.models import Status
from members.models import Visitor
from recommend.taste import TasteModel
from tests.cast import client_of, make_item, make_visitor, vote
from tests.recommend.taste.community import two_camps
from tests.voting.taste.community import store_votes
from voting import amending, ballot
from voting.taste.methods import predictors
from voting.taste.models import BayesModel, TasteSettings
from voting.taste.reading import read_community
from voting.taste.training import retrain


def predictions(client, *items):
    response = client.get("/api/predictions", {"item": [item.pk for item in items]})
    assert response.status_code == 200, response.content
    return response.json()["results"]


def expected(client, *items):
    return [result["expected"] for result in predictions(client, *items)]


@pytest.mark.parametrize("name", sorted(predictors().keys() - {"item-average"}))
def test_each_personal_predictor_sees_a_cat_lover(client, camps, cat_lover, name, caplog):
    TasteSettings(predictor=name, neighbours=4).save()
    retrain()
    cat, lawyer = predictions(client, camps.cats[9], camps.lawyers[9])
    assert cat["item"] == camps.cats[9].pk
    assert cat["expected"] > 7 > 4.5 > lawyer["expected"]
    assert sum(cat["distribution"]) == pytest.approx(1)
    assert cat["guess"] == np.argmax(cat["distribution"]) + 1
    assert not caplog.records


def test_an_untrained_site_goes_by_tallies_and_stores_no_visitor(client, jokes):
    good, unvoted, bad = (make_item(jokes) for _ in range(3))
    vote(good, 9, 10, 9)
    vote(bad, 1, 2, 1)
    high, middle, low = expected(client, good, unvoted, bad)
    assert high > middle > low
    assert Visitor.objects.count() == 6


@pytest.mark.parametrize("name", ["taste", "naive-bayes", "naive-bayes-forgetful"])
def test_a_vote_counts_at_once_and_withdrawing_it_undoes_that(client, camps, cat_lover, name):
    TasteSettings(predictor=name).save()

    def chances():
        return predictions(client, camps.cats[9])[0]["distribution"]

    before = chances()
    for value in 9, 2:
        ballot.cast(cat_lover, camps.cats[5], value)
        assert chances() != before
    amending.withdraw(cat_lover, camps.cats[5].pk)
    assert chances() == before
    assert BayesModel.objects.count() == (name != "taste")


def test_an_item_newer_than_the_training_is_judged_by_its_words(client, camps, cat_lover, jokes):
    cat, lawyer = make_item(jokes, "", "A cat, a kitten"), make_item(jokes, "", "A lawyer, a judge")
    for_cat, for_lawyer = expected(client, cat, lawyer)
    assert for_cat > for_lawyer + 2


def test_two_hundred_fresh_cookies_do_not_bend_the_model(client, camps, cat_lover):
    target = camps.lawyers[9]
    store_votes(two_camps(30), dict(enumerate(camps.items, 1)))
    retrain()
    before = expected(client, *camps.items)
    for _ in range(200):
        ballot.cast(make_visitor(), target, 10, network=7)
    assert expected(client, *camps.items) == pytest.approx(before, abs=0.3)
    retrain()
    assert expected(client, *camps.items) == pytest.approx(before, abs=0.3)


def test_void_votes_still_teach_the_visitors_own_taste(client, camps, cat_lover):
    amending.set_void(cat_lover.votes.all(), True)
    retrain()
    cat, lawyer = expected(client, camps.cats[9], camps.lawyers[9])
    assert cat > 8 > 4 > lawyer


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("", 422),
        ("item=x", 422),
        (f"item={2**70}", 422),
        ("item=1&" * 101, 422),
        ("item=99999", 404),
    ],
)
def test_a_bad_request_gets_a_clear_refusal(client, db, query, status):
    response = client.get(f"/api/predictions?{query}")
    assert response.status_code == status
    assert response.json()["detail"]


def test_a_removed_item_is_not_predicted(client, jokes):
    item = make_item(jokes, status=Status.REMOVED)
    assert client.get(f"/api/predictions?item={item.pk}").status_code == 404


@pytest.mark.slow
def test_the_api_is_as_accurate_as_the_library(jokes, shared_data):
    data = load(shared_data / "jester")
    community = data.community.where(slice(20_000))
    data = replace(data, community=community, newcomers=data.newcomers[:30])
    items = np.array([make_item(jokes, "", text) for text in data.items.texts])
    store_votes(community, items)
    retrain()
    stored_items, stored_votes = read_community()
    model, rows = TasteModel(), stored_items.ids.searchsorted(stored_votes.items)
    model.fit(replace(stored_items, ids=data.items.ids), replace(stored_votes, items=rows))
    through_api = []
    for number, history in enumerate(data.newcomers):
        client = client_of(REMOTE_ADDR=f"10.0.{number}.1")
        for item, value in zip(history.items[:10], history.values[:10].tolist(), strict=True):
            client.post("/api/votes", {"item": items[item].pk, "value": value}, "application/json")
        through_api.append(expected(client, *items[history.items[HIDDEN]]))
    in_library = [each.expected for each in predict_hidden(model, data, 10)]
    assert rmse(through_api, data.truth) == pytest.approx(rmse(in_library, data.truth), abs=0.015)
