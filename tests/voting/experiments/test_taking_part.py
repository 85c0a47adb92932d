from collections import Counter

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from content.models import Item
from members.models import Visitor
from members.visitors import change_preferences
from participation.accounts.erasure import erase_visitor
from participation.accounts.joining import join
from participation.moderation.merging import merge
from runtime import local_caches
from tests.cast import make_item, make_visitor, visitor_behind, vote
from voting import amending
from voting.experiments import running
from voting.experiments.assignment import arm_of, draw
from voting.experiments.measuring import measure
from voting.experiments.models import Observation
from voting.experiments.observing import observe
from voting.models import Vote
from voting.taste.choosing import strategy_name
from voting.taste.predicting import predict


@pytest.fixture
def experiment(start):
    return start("curious", "random", pk=1)


@pytest.fixture
def items(jokes):
    return [make_item(jokes) for _ in range(6)]


def cast(client, item, value):
    assert client.post(f"/i/{item.pk}/vote/", {"value": value}).status_code == 303


def joining(arm):
    """A client whose visitor is in that arm."""
    while arm_of(visitor_behind(client := Client())) != arm:
        pass
    return client


def results(experiment):
    measure(experiment)
    experiment.refresh_from_db()
    return [experiment.results[str(arm.pk)] for arm in experiment.arms.all()]


def counted_votes(experiment):
    return sum(result["votes"] for result in results(experiment))


def test_visitors_are_split_by_the_shares_and_anew_in_each_experiment(start):
    first = start("curious", "random", shares=(3, 1), pk=1)
    running.stop(first)
    both = [list(each.arms.all()) for each in (first, start("curious", "random", pk=2))]
    pairs = Counter(tuple(draw(arms, pk).strategy[0] for arms in both) for pk in range(8000))
    expected = {("c", "c"): 3000, ("c", "r"): 3000, ("r", "c"): 1000, ("r", "r"): 1000}
    assert pairs == pytest.approx(expected, abs=130)


def test_the_arm_decides_the_strategy_until_the_experiment_stops(experiment):
    visitors = [Visitor(pk=pk) for pk in range(1, 40)]
    chosen = [strategy_name(visitor) for visitor in visitors]
    assert chosen == [arm_of(visitor).strategy for visitor in visitors]
    assert set(chosen) == {"curious", "random"}
    running.stop(experiment)
    assert {strategy_name(visitor) for visitor in visitors} == {"curious"}


def test_signing_up_keeps_the_arm(experiment, member):
    visitor = make_visitor()
    arm = arm_of(visitor)
    join(visitor, member)
    assert arm_of(Visitor.objects.get(member=member)) == arm


@pytest.mark.parametrize("choice", [{"in_research": False}, {"surprise_me": True}])
def test_those_who_chose_otherwise_take_no_part(experiment, items, client, choice):
    change_preferences(visitor_behind(client), **choice)
    cast(client, items[0], 5)
    assert arm_of(visitor_behind(client)) is None
    assert not Observation.objects.exists()


def test_an_experiment_costs_a_vote_one_statement_and_only_while_it_runs(start, items, client):
    def statements(warming, item):
        cast(client, warming, 5)
        with local_caches.as_when_serving(), CaptureQueriesContext(connection) as queries:
            cast(client, item, 5)
        return [query["sql"] for query in queries]

    without = statements(*items[:2])
    assert not any("experiments_" in sql for sql in without)
    start("curious", "random")
    assert len(statements(*items[2:4])) == len(without) + 1


def test_the_prediction_is_the_one_from_before_the_vote(experiment, items, client):
    def expected():
        return predict(visitor_behind(client), [Item.objects.get(pk=items[0].pk)]).expected[0]

    vote(items[0], 8, 9)
    before = expected()
    client.post("/api/votes", {"item": items[0].pk, "value": 1}, content_type="application/json")
    assert Observation.objects.get().expected == pytest.approx(before)
    assert expected() < before - 0.1


def test_each_visitor_counts_once_however_much_they_vote(experiment, items):
    keen, casual = (joining(experiment.arms.first()) for _ in range(2))
    for item in items[:5]:
        cast(keen, item, 10)
    cast(casual, items[5], 2)
    Observation.objects.update(expected=7)
    for item, minute in zip(items, (0, 29, 58, 90, 91), strict=False):
        Observation.objects.filter(item=item).update(time=60 * minute)
    first, second = results(experiment)
    assert (first["visitors"], first["votes"], second["visitors"]) == (2, 6, 0)
    means = [first[name]["mean"][0] for name in ("vote", "visit", "error")]
    assert means == [(10 + 2) / 2, (5 / 2 + 1) / 2, (3 + 5) / 2]


def test_undo_corrects_a_slip_but_a_later_change_of_mind_is_no_new_vote(experiment, items, client):
    cast(client, items[0], 1)
    client.post(f"/i/{items[0].pk}/withdraw/")
    assert counted_votes(experiment) == 0
    cast(client, items[0], 10)
    cast(client, items[0], 4)
    assert counted_votes(experiment) == 1
    assert Observation.objects.get().value == 10


def test_void_and_failed_votes_do_not_count(experiment, items, client):
    cast(client, items[0], 1)
    cast(client, items[1], 2)
    amending.set_void(Vote.objects.filter(value=1), True)
    observe(visitor_behind(client), items[2], 3)
    assert counted_votes(experiment) == 1


def test_a_merge_leaves_the_results_as_they_were(experiment, items, moderator):
    for voted in (items[:1], items[:2], items[1:3]):
        client = Client()
        for value, item in enumerate(voted, 3):
            cast(client, item, value)
    running.stop(experiment)
    before = results(experiment)
    assert sum(arm["votes"] for arm in before) == 5
    for repost, kept in (items[:2], items[1:3]):
        merge(repost.pk, kept.pk, moderator)
        assert results(experiment) == before


def test_opting_out_later_takes_earlier_votes_out_too(experiment, items, client):
    cast(client, items[0], 5)
    assert counted_votes(experiment) == 1
    change_preferences(visitor_behind(client), in_research=False)
    assert counted_votes(experiment) == 0


def test_observations_are_downloaded_and_forgotten_with_their_visitor(experiment, items, client):
    cast(client, items[0], 5)
    assert b"experiments.observation.visitor" in client.get("/my-data/download/").getvalue()
    erase_visitor(visitor_behind(client))
    assert not Observation.objects.exists()


def test_signing_in_from_another_arm_puts_nobody_in_two(experiment, items, member):
    clients = [joining(arm) for arm in experiment.arms.all()]
    for client, item in zip(clients, items, strict=False):
        cast(client, item, 5)
    for client in clients:
        join(visitor_behind(client), member)
    assert [result["votes"] for result in results(experiment)] == [1, 0]
