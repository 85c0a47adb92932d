from importlib import import_module

import numpy as np
import pytest
from django.apps import apps
from django.test import Client

from content.models import Item
from members.models import FULL_WEIGHT
from runtime.limits import DAY
from tests.cast import make_item, make_visitor, vote
from voting import amending, ballot, weights
from voting.models import Vote
from voting.weighing import weigh_visitors

SCHOOL = 1


def score(item):
    return Item.objects.get(pk=item.pk).score


def vote_over_time(visitor, items, values, times):
    for item, value, time in zip(items, values, times, strict=True):
        ballot.cast(visitor, item, int(value), SCHOOL)
        Vote.objects.filter(visitor=visitor, item=item).update(time=time)


@pytest.mark.parametrize("addresses", ["198.51.100.{}", "2001:db8:1:{:x}::1"])
def test_two_hundred_fresh_cookies_barely_move_the_worst_item(item, addresses):
    vote(item, *[1] * 40)
    before = score(item)
    for number in range(200):
        body = {"item": item.pk, "value": 10}
        client = Client(REMOTE_ADDR=addresses.format(number))
        assert client.post("/api/votes", body, content_type="application/json").status_code == 200
    weigh_visitors()
    assert 0 < score(item) - before <= 0.3


def test_visitors_from_different_networks_count_in_full(item):
    for number in range(5):
        Client(REMOTE_ADDR=f"198.51.{number}.1").post(f"/i/{item.pk}/vote/", {"value": 9})
    assert Item.objects.get(pk=item.pk).weight_sum == 5 * FULL_WEIGHT


def test_a_classroom_comes_to_count_in_full(jokes):
    items = [make_item(jokes) for _ in range(15)]
    times = [day * DAY + 20 * turn for day in range(3) for turn in range(5)]
    random = np.random.default_rng(0)
    for _ in range(6):
        vote_over_time(make_visitor(), items, random.integers(1, 11, 15), times)
    assert Item.objects.get(pk=items[0].pk).weight_sum < 2 * FULL_WEIGHT
    weigh_visitors()
    assert {item.weight_sum for item in Item.objects.all()} == {6 * FULL_WEIGHT}
    assert amending.recount([item.pk for item in items]) == []


@pytest.mark.parametrize(("values", "seconds"), [([10] * 12, 30), ([*range(1, 11), 3, 4], 0.1)])
def test_monotonous_and_machine_speed_voters_count_for_little(jokes, values, seconds):
    items = [make_item(jokes) for _ in values]
    visitor = make_visitor()
    vote_over_time(visitor, items, values, [seconds * turn for turn in range(12)])
    weigh_visitors()
    ballot.cast(visitor, make_item(jokes), 10, SCHOOL)
    assert {item.weight_sum for item in Item.objects.all()} == {weights.LITTLE}


def test_voting_across_midnight_earns_no_standing():
    times = DAY + 30 * np.arange(-20.0, 20.0)
    assert weights.standing_of(np.arange(40) % 10 + 1, times) == 0


def test_the_shares_of_one_network_have_a_bounded_sum():
    assert weights.shares_of(1) == [FULL_WEIGHT]
    assert max(sum(weights.shares_of(crowd)) for crowd in range(1000)) <= 1.6 * FULL_WEIGHT


def test_the_first_voter_in_a_house_does_not_decide(client, jokes):
    items = [make_item(jokes) for _ in range(3)]
    for values in zip((9, 3, 3, 3), (7, 7, 7, 8), (2, 10, 10, 10), strict=True):
        housemate = Client()
        for item, value in zip(items, values, strict=True):
            housemate.post(f"/i/{item.pk}/vote/", {"value": value})
    best = client.get("/api/items?subject=jokes&order=best").json()["results"]
    assert [entry["id"] for entry in best] == [item.pk for item in reversed(items)]
    assert set(Vote.objects.values_list("weight", flat=True)) == {362}
    assert amending.recount([item.pk for item in items]) == []


@pytest.mark.parametrize("leave", ["withdraw", "void", "gain standing"])
def test_whoever_leaves_a_crowd_gives_their_share_back(item, leave):
    first, second = make_visitor(), make_visitor()
    ballot.cast(first, item, 3, SCHOOL)
    ballot.cast(second, item, 9, SCHOOL)
    assert first.votes.get().weight == 650
    if leave == "withdraw":
        amending.withdraw(second, item.pk)
    elif leave == "void":
        amending.set_void(second.votes.all(), True)
    else:
        others = [make_item(item.subject) for _ in range(15)]
        times = [day * DAY + 20 * turn for day in range(3) for turn in range(5)]
        vote_over_time(second, others, [1, 5, 9] * 5, times)
        weigh_visitors()
    assert first.votes.get().weight == FULL_WEIGHT
    assert amending.recount([item.pk]) == []


def test_the_upgrade_shares_out_what_the_first_voter_had(item):
    for value in (9, 3, 3, 3):
        ballot.cast(make_visitor(), item, value, SCHOOL)
    expected = score(item)
    for row, share in zip(Vote.objects.order_by("pk"), (1000, 300, 100, 50), strict=True):
        Vote.objects.filter(pk=row.pk).update(share=share, weight=share)
    amending.recount([item.pk])
    import_module("voting.migrations.0003_equal_shares").share_equally(apps, None)
    assert score(item) == pytest.approx(expected)
    assert amending.recount([item.pk]) == []
