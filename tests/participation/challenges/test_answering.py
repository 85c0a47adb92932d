import json

import pytest
from django.test import Client

from content.comments.models import Block
from content.models import Item, Status
from members.visitors import change_preferences
from participation.accounts.forgetting import forget
from participation.challenges.models import Challenge, Reply
from participation.moderation.merging import merge
from tests.cast import client_of, make_item, visitor_behind
from tests.members.actions import sign_in
from tests.participation.challenges.playing import accept, answer, move
from tests.test_query_counts import queries_of
from voting.ballot import cast
from voting.deleting import delete_items


def titles(pairs):
    return [pair.item.title for pair in pairs]


def test_both_see_the_comparison_and_nobody_else_does(client, maker, link):
    assert "member will see your name, and the votes and guesses" in client.get(link).text
    page = answer(client, link, vote=lambda theirs: 9 if theirs == 4 else theirs, guess=lambda _: 5)
    compared, result = page.context["compared"], page.context["reply"].get_absolute_url()
    assert (compared.hits, compared.near, compared.mean_gap) == (3, 9, 0.5)
    assert titles(compared.loved) == ["Item 10", "Item 9", "Item 8"]
    assert titles(compared.disputed) == ["Item 4"]
    assert visitor_behind(client).votes.count() == 10
    assert "You laugh alike" in page.text
    assert "You laugh alike" in maker.get(result).text

    other = Client()
    assert "You are opposites" in answer(other, link, vote=lambda theirs: 11 - theirs).text
    assert other.get(result).status_code == 404
    assert len(maker.get(link).context["replies"]) == 2
    assert "2 friends have answered" in maker.get("/challenge/").text


def test_equal_votes_on_everything_prove_nothing(client, link):
    assert "The jury is still out" in answer(client, link, vote=lambda _: 6).text


def test_an_unfinished_reply_shows_nothing_to_the_maker_and_no_answer_to_the_friend(
    client, maker, link
):
    move(client, link, accept(client, link), 5)
    result = Reply.objects.get().get_absolute_url()
    assert maker.get(result).status_code == 404
    assert "Eleni" not in maker.get(link).text
    assert client.get(result).context["compared"].rounds == []


def test_a_stale_page_changes_neither_a_guess_nor_another_round(client, link):
    voting = accept(client, link)
    guessing = move(client, link, voting, 5)
    move(client, link, guessing, 2)
    for stale in voting, guessing:
        assert "out of date" in move(client, link, stale, 9).text
    reply = Reply.objects.get()
    assert (reply.votes, reply.guesses) == ({"1": 5}, {"1": 2})


@pytest.mark.parametrize("value", ["", "0", "11", "x"])
def test_a_bad_vote_or_guess_is_refused(client, link, value):
    voting = accept(client, link)
    assert move(client, link, voting, value).status_code == 400
    assert move(client, link, move(client, link, voting, 5), value).status_code == 400


def test_an_earlier_vote_is_asked_again_and_their_own_item_only_guessed(link, newcomer):
    client = client_of(newcomer)
    Item.objects.filter(title="Item 1").change(uploader=newcomer)
    cast(visitor_behind(client, newcomer), Item.objects.get(title="Item 2"), 10)
    compared = answer(client, link).context["compared"]
    assert (len(compared.rounds), len(compared.pairs), compared.mean_gap) == (10, 9, 0)


def test_hidden_removed_deleted_and_merged_items(client, link, jokes, moderator):
    item = {value: Item.objects.get(title=f"Item {value}") for value in range(1, 11)}
    Item.objects.filter(pk=item[1].pk).change(title="Walrus")
    change_preferences(visitor_behind(client), muted_words=["walrus"])
    Item.objects.filter(pk=item[2].pk).change(status=Status.REMOVED)
    delete_items([item[3].pk])
    merge(item[4].pk, item[5].pk, moderator)
    merge(item[6].pk, make_item(jokes, "Kept").pk, moderator)
    assert "4 items are left out" in client.get(link).text
    rounds = answer(client, link).context["compared"].rounds
    assert {each.item.title: each.makers_vote for each in rounds} == {"Kept": 6} | {
        f"Item {value}": value for value in (5, 7, 8, 9, 10)
    }


def test_signing_in_half_way_carries_on(client, link, newcomer):
    move(client, link, move(client, link, accept(client, link), 5), 5)
    sign_in(client, "newcomer")
    assert client.get(link).context["step"] == "vote-2"


def test_a_maker_who_answered_as_a_guest_is_not_their_own_friend(client, maker, link):
    answer(client, link)
    sign_in(client, "member")
    assert maker.get(link).context["replies"] == []


def test_answers_that_are_taken_back_are_gone_and_cannot_be_improved(client, maker, link):
    result = answer(client, link).context["reply"].get_absolute_url()
    assert maker.post(f"{result}withdraw/").status_code == 404
    client.post(f"{result}withdraw/")
    assert maker.get(result).status_code == 404
    assert "only once" in accept(client, link).text
    assert list(Reply.objects.values_list("name", "votes", "guesses")) == [("", {}, {})]


def test_each_downloads_and_erases_their_own_part(client, maker, member, link):
    answer(client, link)
    answer(Client(), link)
    friends, makers = (each.get("/my-data/download/").getvalue() for each in (client, maker))
    assert len(json.loads(friends)["challenges.reply.friend"][0]["guesses"]) == 10
    assert len(json.loads(makers)["challenges.challenge.maker"][0]["votes"]) == 10
    assert b"Eleni" not in makers
    forget(visitor_behind(client))
    assert Reply.objects.count() == 1
    forget(visitor_behind(maker, member))
    assert (Challenge.objects.count(), Reply.objects.count()) == (0, 0)


def test_the_maker_hears_once_of_each_finished_reply_until_it_is_withdrawn(
    client, maker, member, link
):
    accept(client, link)
    assert not member.notices.exists()
    result = answer(client, link).context["reply"].get_absolute_url()
    member.refresh_from_db()
    assert member.has_unread
    inbox = maker.get("/inbox/").text
    assert inbox.count("Eleni (guest) answered your challenge.") == 1
    assert result in inbox
    client.post(f"{result}withdraw/")
    assert not member.notices.exists()


def test_a_blocked_friend_sends_no_notice(link, member, newcomer):
    Block.objects.create(member=member, blocked=newcomer)
    answer(client_of(newcomer), link)
    assert not member.notices.exists()


def test_more_replies_cost_the_maker_no_more_queries(maker, link):
    counts = []
    for _ in range(2):
        answer(Client(), link)
        counts.append([queries_of(maker, path) for path in (link, "/challenge/", "/inbox/")])
    assert counts[0] == counts[1]
