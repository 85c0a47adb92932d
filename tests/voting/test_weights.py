import numpy as np
import pytest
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
    assert weights.share_of_network(weights.LARGEST_CROWD) == 0
    assert sum(map(weights.share_of_network, range(1000))) <= 1.6 * FULL_WEIGHT
