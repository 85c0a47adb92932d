import pytest
from django.test import Client

from content.favourites.saving import favourite_ids
from content.models import Item
from members.models import Visitor
from members.visitors import change_preferences, visitor_of
from tests.cast import at_once, client_of, make_item, visitor_behind
from tests.members.actions import cast, cookies_of, sign_in, sign_up
from voting.amending import recount
from voting.models import Vote
from voting.taste.models import Guess


def votes_shown(client):
    return {vote.item_id: vote.value for vote in client.get("/history/").context["votes"]}


def favour(client, item):
    client.post(f"/i/{item.pk}/favourite/")


def test_signing_up_keeps_votes_favourites_and_preferences(client, jokes):
    item = make_item(jokes)
    cast(client, item, 9)
    favour(client, item)
    change_preferences(visitor_behind(client), theme="dark")
    sign_up(client, "maria")
    phone = Client()
    sign_in(phone, "maria")
    visitor = Visitor.objects.get()
    assert votes_shown(phone) == {item.pk: 9}
    assert (favourite_ids(visitor), visitor.preferences.theme) == ((item.pk,), "dark")


def test_a_second_device_joins_too_and_the_later_vote_stays(client, member, jokes):
    first, both, later_at_home, second = items = [make_item(jokes) for _ in range(4)]
    home = client_of(member)
    cast(home, first, 1)
    cast(home, both, 2)
    for item in (both, later_at_home, second):
        cast(client, item, 8)
    cast(home, later_at_home, 3)
    favour(home, first)
    favour(client, first)
    favour(client, second)
    sign_in(client, "member")
    expected = {first.pk: 1, both.pk: 8, later_at_home.pk: 3, second.pk: 8}
    assert votes_shown(client) == votes_shown(home) == expected
    assert sorted(favourite_ids(Visitor.objects.get())) == [first.pk, second.pk]
    assert {item.vote_count for item in Item.objects.all()} == {1}
    assert recount([item.pk for item in items]) == []


def test_the_accounts_preferences_win_but_no_muted_word_or_refusal_is_lost(client, member):
    theirs = {"theme": "dark", "muted_words": ["cat"], "in_research": True}
    change_preferences(visitor_behind(client, member), **theirs)
    here = {"theme": "light", "text_size": "huge", "muted_words": ["dog"], "in_research": False}
    change_preferences(visitor_behind(client), **here)
    sign_in(client, "member")
    assert visitor_of(member).choices == here | {"theme": "dark", "muted_words": ["cat", "dog"]}


@pytest.mark.parametrize("has_voted", [False, True])
def test_a_vote_on_ones_own_item_does_not_survive_signing_in(client, member, jokes, has_voted):
    own = make_item(jokes, uploader=member)
    if has_voted:
        cast(client_of(member), make_item(jokes), 5)
    cast(client, own, 10)
    sign_in(client, "member")
    own.refresh_from_db()
    assert (own.vote_count, own.votes.count()) == (0, 0)


def test_other_apps_rows_join_too_and_of_two_that_clash_the_accounts_stays(client, member, jokes):
    both, only_here = make_item(jokes), make_item(jokes)
    account, here = visitor_behind(client, member), visitor_behind(client)
    for visitor, item, value in [(account, both, 1), (here, both, 2), (here, only_here, 3)]:
        Guess.objects.create(visitor=visitor, item=item, value=value, guess=5, sealed={})
    sign_in(client, "member")
    assert set(Guess.objects.values_list("visitor", "value")) == {(account.pk, 1), (account.pk, 3)}


def test_the_cookie_from_before_signing_in_leads_to_nothing(client, jokes):
    cast(client, make_item(jokes), 9)
    copy = Client()
    copy.cookies.load(cookies_of(client))
    sign_up(client, "maria")
    assert votes_shown(copy) == {}


@pytest.mark.django_db(transaction=True)
def test_devices_and_double_clicks_that_sign_in_at_once_lose_no_vote(member, jokes):
    shared, devices = make_item(jokes), [Client() for _ in range(3)]
    for device in list(devices):
        cast(device, shared, 5)
        cast(device, make_item(jokes), 7)
        devices.append(Client())
        devices[-1].cookies.load(cookies_of(device))
    replies = at_once(*[lambda device=device: sign_in(device, "member") for device in devices])
    assert {reply.status_code for reply in replies} == {302}
    assert Visitor.objects.get().votes.count() == Vote.objects.count() == 4
    assert recount(list(Item.objects.values_list("pk", flat=True))) == []
