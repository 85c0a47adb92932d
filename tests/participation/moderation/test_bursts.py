import itertools

import pytest
from django.db.models import F

from members.visitors import store, visitor_of
from participation.moderation.bursts import note_bursts
from participation.moderation.jobs import look_for_bursts
from participation.moderation.models import Burst
from runtime.limits import DAY
from runtime.worker import Worker
from tests.cast import client_of, make_item, make_visitor, vote
from tests.participation.moderation.desk import fresh
from voting.ballot import cast
from voting.models import Vote

NETWORK = 987_654_321
REGULAR = {"vote_revision": 50}


@pytest.fixture
def item(jokes):
    item = make_item(jokes)
    vote(item, 3, 4, 5)
    return fresh(item)


def push(item, values, networks=None, **visitor):
    for value, network in zip(values, networks or itertools.repeat(NETWORK), strict=False):
        cast(make_visitor(**visitor), fresh(item), value, network)
    note_bursts()


def settle(desk, **button):
    return desk.press(f"bursts/{Burst.objects.latest('pk').pk}/", **button)


def test_the_worker_finds_fresh_cookies_and_a_moderator_voids_them(desk, item):
    for _ in range(12):
        client_of(REMOTE_ADDR="203.0.113.7").post(f"/i/{item.pk}/vote/", {"value": 10})
    Worker().schedule_periodic_jobs()
    assert Worker().run_one([look_for_bursts.name])
    page = desk.client.get("/moderation/bursts/").text
    assert all(f"<dd>{figure}</dd>" in page for figure in (12, 1, 4.0))
    assert "203.0.113" not in page
    assert str(Vote.objects.latest("pk").network) not in page

    settle(desk, void="")
    assert (fresh(item).histogram, fresh(item).score) == (item.histogram, item.score)
    assert "already" in settle(desk, void="")
    desk.undo("void_burst")
    assert fresh(item).vote_count == 15
    assert Burst.objects.get().settled_by is None


def test_passers_by_from_many_networks_are_a_burst_but_regulars_are_not(item, jokes):
    push(make_item(jokes), [10] * 12, itertools.count(), **REGULAR)
    push(item, [1, 2] * 6, itertools.count())
    assert Burst.objects.values_list("item", "upwards", "networks").get() == (item.pk, False, 12)


def test_a_classroom_is_no_burst(item):
    push(item, [10, 9, 7, 10, 4, 8] * 5)
    assert not Burst.objects.exists()


def test_imported_old_and_long_buried_votes_are_not_looked_at(item, jokes, monkeypatch):
    vote(item, *[10] * 12)
    note_bursts()
    Vote.objects.update(network=NETWORK, time=F("time") - 2 * DAY)
    note_bursts()
    Vote.objects.update(time=F("time") + 2 * DAY)
    vote(make_item(jokes), *[5] * 12)
    with monkeypatch.context() as patch:
        patch.setattr("participation.moderation.bursts.NEWEST_VOTES", 12)
        note_bursts()
    assert not Burst.objects.exists()
    Vote.objects.filter(value__lt=10).update(network=None)
    note_bursts()
    assert Burst.objects.exists()


def test_a_burst_grows_and_spares_its_networks_other_votes(desk, item):
    push(item, [6] + [10] * 10, **REGULAR)
    push(item, [10] * 3, **REGULAR)
    assert Burst.objects.get().size == 13
    settle(desk, void="")
    assert fresh(item).vote_count == 4


def test_votes_judged_honest_are_not_brought_up_again(desk, item):
    push(item, [10] * 12)
    settle(desk)
    push(item, [10])
    assert (Burst.objects.filter(settled_by=None).count(), fresh(item).vote_count) == (0, 16)


@pytest.mark.parametrize("order", [("ban", "void_burst"), ("void_burst", "ban")])
def test_a_vote_under_a_ban_and_a_burst_counts_only_after_both_undos(desk, item, member, order):
    cast(store(visitor_of(member)), item, 10, NETWORK)
    push(item, [10] * 10)
    settle(desk, void="")
    desk.ban(member, void_votes="on")
    theirs = Vote.objects.filter(visitor__member=member)
    desk.undo(order[0])
    assert theirs.get().void
    desk.undo(order[1])
    assert (theirs.get().void, fresh(item).vote_count) == (False, 14)
