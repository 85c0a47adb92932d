import json

import pytest
from django.test import Client

from content.models import Item, Status
from members.visitors import change_preferences
from participation.accounts.forgetting import forget
from participation.moderation.merging import merge
from tests.cast import client_of, make_item, visitor_behind, vote
from tests.members.actions import sign_in
from tests.voting.daily.playing import (
    drawn,
    items_with_a_crowd,
    onward,
    pasted,
    path_of,
    play,
    play_on,
    play_round,
    set_clock,
    start,
)
from voting.amending import withdraw
from voting.ballot import cast
from voting.daily.models import Answer, Completion
from voting.daily.progress import completions_today, has_played_today
from voting.deleting import delete_items
from voting.models import Vote


@pytest.fixture
def five(jokes):
    return items_with_a_crowd(jokes, 5)


def score(page):
    return page.context["play"].points, page.context["play"].possible_points


def test_a_play_scores_against_the_others_and_casts_real_votes(client, five):
    visitor = visitor_behind(client)
    assert not has_played_today(visitor)
    result = play(client, value=1, guess=7.5)
    assert score(result) == (85, 100)
    assert result.context["play"].freddys_points == 60
    assert "You beat Freddy!" in result.text
    assert [vote.value for vote in visitor.votes.all()] == [1] * 5
    assert has_played_today(visitor)
    assert completions_today().get().visitor == visitor


def test_the_pasted_result_spoils_nothing(client, five, monkeypatch):
    set_clock(monkeypatch, 1)
    assert pasted(play(client)).splitlines() == [
        "myFreddy · Today’s five · 1 Mar",
        "🎯🎯🎯🎯🎯 100/100",
        "🍊 Freddy 60",
        "http://testserver/today/?in=en",
    ]


def test_the_vote_waits_for_the_guess_and_can_be_changed_until_then(client, five):
    path = path_of(start(client))
    client.post(path, {"guess": 7})
    assert not Answer.objects.exists()
    client.post(path, {"value": 2})
    assert client.get(f"{path}?again").context["is_voting"]
    client.post(path, {"value": 9})
    assert not visitor_behind(client).votes.exists()
    client.post(path, {"guess": 7})
    assert visitor_behind(client).votes.get().value == 9


@pytest.mark.parametrize("guess", ["", "0", "7.2", "nan", "inf", "11", "seven"])
def test_a_bad_guess_is_refused_and_costs_no_try(client, five, guess):
    page = start(client)
    assert play_round(client, page, guess=guess).status_code == 400
    assert score(play_round(client, page)) == (20, 20)


def test_neither_a_second_tab_nor_a_withdrawn_vote_gives_a_second_try(client, five):
    page = start(client)
    play_round(client, page, guess=1)
    assert "played this round already" in play_round(client, page, value=9).text
    result = play_on(client, onward(client, page))
    for item in five:
        withdraw(visitor_behind(client), item.pk)
    play_round(client, page)
    assert score(start(client)) == score(result) == (80, 100)
    assert not visitor_behind(client).votes.exists()


def test_what_they_posted_or_voted_on_keeps_its_vote_and_is_marked(jokes, member):
    client = client_of(member)
    voted, *_ = items_with_a_crowd(jokes, 4)
    items_with_a_crowd(jokes, 1, uploader=member)
    visitor = visitor_behind(client, member)
    cast(visitor, voted, 10)
    result = play(client)
    assert score(result) == (100, 100)
    assert "Seen before: 2" in pasted(result)
    assert sorted(vote.value for vote in visitor.votes.all()) == [3, 3, 3, 10]


def test_without_a_crowd_guesses_wait_and_then_score_once(client, jokes):
    items = [make_item(jokes) for _ in range(2)]
    reveal = play_round(client, start(client))
    assert "No crowd yet" in reveal.text
    result = play_on(client, onward(client, reveal))
    assert pasted(result).splitlines()[1] == "⏳⏳"
    assert result.context["streak"].current == 1
    vote(items[0], 7, 7, 7)
    vote(items[1], 7, 7)
    assert score(onward(client, result)) == (20, 20)
    vote(items[0], 1, 1, 1)
    assert score(onward(client, result)) == (20, 20)


def test_what_preferences_hide_is_left_out_and_never_shown(client, jokes):
    items_with_a_crowd(jokes, 4)
    items_with_a_crowd(jokes, 1, title="Walrus")
    change_preferences(visitor_behind(client), muted_words=["walrus"])
    result = play(client)
    assert score(result) == (80, 80)
    assert pasted(result).count("⬜") == 1
    edition = result.context["play"].edition.get_absolute_url()
    pages = [client.get(f"{edition}{position}/", follow=True) for position in range(1, 6)]
    assert not any("Walrus" in page.text for page in pages)


def test_items_that_go_during_the_day_are_followed_or_skipped(client, five, jokes, moderator):
    page = onward(client, play_round(client, start(client)))
    played, removed, merged, twin, last = drawn()
    [kept] = items_with_a_crowd(jokes, 1)
    Item.objects.filter(pk=removed.pk).change(status=Status.REMOVED)
    merge(merged.pk, kept.pk, moderator)
    merge(twin.pk, last.pk, moderator)
    delete_items([played.pk])
    result = play_on(client, play_round(client, page))
    assert score(result) == (60, 60)
    assert {vote.item for vote in visitor_behind(client).votes.all()} == {kept, last}
    assert removed.title not in result.text


def test_a_play_that_crosses_midnight_counts_for_the_day_it_began(client, five, monkeypatch):
    set_clock(monkeypatch, 1, 23, 59)
    reader = Client()
    reading, page = start(reader), onward(client, play_round(client, start(client), value=7))
    set_clock(monkeypatch, 2, 0, 1)
    assert score(play_on(reader, reading, value=7)) == (100, 100)
    set_clock(monkeypatch, 2, 8)
    assert "That day is over" in Client().get(path_of(page), follow=True).text
    assert "Finish yesterday’s five" in client.get("/today/").text
    assert score(play_on(client, page)) == (100, 100)
    assert not has_played_today(visitor_behind(client))
    assert play(client).context["streak"] == (2, 2)


def test_a_missed_day_ends_a_streak(client, five, monkeypatch):
    for day in 1, 2:
        set_clock(monkeypatch, day)
        result = play(client)
    assert "Days in a row: 2" in pasted(result)
    set_clock(monkeypatch, 3)
    assert client.get("/today/").context["streak"] == (2, 2)
    set_clock(monkeypatch, 4)
    assert client.get("/today/").context["streak"] == (0, 2)


def test_signing_in_half_way_carries_on_and_the_accounts_guess_stands(client, five, member):
    elsewhere = client_of(member)
    play_round(elsewhere, start(elsewhere), guess=1)
    page = onward(client, play_round(client, start(client)))
    play_round(client, page)
    sign_in(client, "member")
    page = client.get("/today/", follow=True)
    assert page.context["round"].question.position == 3
    assert score(play_on(client, page)) == (80, 100)


def test_a_play_is_downloaded_and_erased(client, five):
    play(client)
    data = json.loads(client.get("/my-data/download/").getvalue())
    assert [row["guess"] for row in data["daily.answer.visitor"]] == [7] * 5
    forget(visitor_behind(client))
    assert (Answer.objects.count(), Completion.objects.count(), Vote.objects.count()) == (0, 0, 15)


def test_a_question_outlives_its_item_if_that_was_merged(client, five, moderator):
    play(client, value=1, guess=7.5)
    repost, kept = drawn()[0], make_item(five[0].subject)
    merge(repost.pk, kept.pk, moderator)
    delete_items([repost.pk])
    assert start(client).context["play"].rounds[0].item == kept
