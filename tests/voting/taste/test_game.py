import pytest
from django.core.cache import cache

from members.models import Visitor
from tests.cast import client_of, make_item, visitor_behind
from voting import ballot
from voting.models import Vote
from voting.taste.models import Guess, TasteSettings


def play(client, item, value):
    return client.post(f"/i/{item.pk}/predict/", {"value": value}, follow=True)


@pytest.mark.parametrize("cache_lost", [False, True])
def test_the_reveal_shows_the_guess_from_before_the_vote(client, camps, cat_lover, cache_lost):
    item = camps.cats[9]
    [before] = client.get(f"/api/predictions?item={item.pk}").json()["results"]
    client.get(f"/i/{item.pk}/predict/")
    if cache_lost:
        cache.clear()
    page = play(client, item, 1)
    played = page.context["played"]
    assert played.guess == before["guess"]
    assert played.sealed["distribution"] == pytest.approx(before["distribution"], abs=1e-6)
    assert page.context["now"]["expected"] < before["expected"]
    assert played.sealed["bayes"]["guess"] == 10
    assert 1 < played.sealed["neighbours"] < 10
    assert page.context["bayes"].items_per_vote == [1, 3, 0, 0, 0, 0, 0, 0, 0, 3]
    assert "a point for you" in page.text
    assert cat_lover.votes.get(item=item).value == 1


def test_a_sealed_guess_does_not_change(client, camps, cat_lover):
    client.get(f"/i/{camps.cats[9].pk}/predict/")
    TasteSettings(predictor="item-average").save()
    assert play(client, camps.cats[9], 9).context["played"].sealed["expected"] > 8


def test_freddy_keeps_the_score_and_a_second_try_does_not_count(client, camps, cat_lover):
    play(client, camps.cats[9], 10)
    play(client, camps.lawyers[9], 10)
    page = play(client, camps.cats[9], 1)
    score = page.context["score"]
    assert (score.rounds, score.freddy, score.visitor) == (2, 1, 1)
    assert page.context["played"].value == cat_lover.votes.get(item=camps.cats[9]).value == 10
    assert "You have voted on this one already" in page.text


def test_a_lost_round_cannot_be_replayed_by_withdrawing_its_vote(client, camps, cat_lover):
    item = camps.cats[9]
    play(client, item, 10)
    client.post(f"/i/{item.pk}/withdraw/")
    assert "scores no point" in client.get(f"/i/{item.pk}/predict/").text
    assert play(client, item, 1).context["score"].freddy == 1
    assert cat_lover.votes.get(item=item).value == 1
    assert "changed your vote to 1" in client.get(f"/i/{item.pk}/predict/").text


def test_the_game_cannot_be_used_to_skip_an_item(client, camps):
    waiting = client.get("/s/jokes/").url
    assert {client.get("/s/jokes/predict/").url for _ in range(5)} == {f"{waiting}predict/"}


def test_a_newcomer_can_play_a_site_with_one_item_to_its_end(client, jokes):
    item = make_item(jokes, "", "")
    assert client.get("/s/jokes/predict/", follow=True).context["item"] == item
    assert not Visitor.objects.exists()
    assert play(client, item, 7).context["score"].rounds == 1
    assert "Nothing is left to guess" in client.get("/s/jokes/predict/").text


def test_there_is_no_game_on_your_own_item_or_one_you_voted_on(jokes, member):
    client = client_of(member)
    own, voted = make_item(jokes, uploader=member), make_item(jokes)
    ballot.cast(visitor_behind(client, member), voted, 5)
    for item in own, voted:
        assert client.get(f"/i/{item.pk}/predict/").url == "/s/jokes/predict/"
    assert play(client, own, 10).status_code == 403


@pytest.mark.parametrize("value", ["", "0", "11", "ten", "9" * 5000])
def test_a_bad_vote_stores_nothing(client, jokes, value):
    assert play(client, make_item(jokes), value).status_code == 400
    assert not Vote.objects.exists()
    assert not Guess.objects.exists()


def test_a_mature_item_stays_veiled(client, jokes):
    item = make_item(jokes, mature=True)
    assert 'class="veil"' in client.get(f"/i/{item.pk}/predict/").text
