import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from participation.moderation.merging import merge
from participation.party.models import Answer, Guest, Party, Round
from runtime import local_caches
from tests.cast import at_once, client_of, make_item
from tests.participation.party.screens import (
    current_round,
    joined,
    play_round,
    run_out_of_time,
    skip_to_round,
)
from voting.deleting import delete_items
from voting.models import Vote


def poll(party):
    return client_of().get("/party/poll/", {"key": party.poll_key}).json()


def test_votes_are_secret_until_the_last_one(host, phones):
    ann, bob, cy = phones
    bob.answer(5)
    pages = []
    for value in (2, 9):
        Answer.objects.update(value=value)
        pages.append([screen.text() for screen in (host, ann, cy)])
    assert pages[0] == pages[1]
    ann.answer(10)
    cy.answer(2)
    for screen in (host, *phones):
        assert screen.text(".party-votes .v10") == "10 Ann"
        assert screen.text(".party-verdict h2") == "The room says 7.0"


def test_a_party_vote_is_a_vote_on_the_site_and_the_first_tap_stands(phones):
    ann, form = phones[0], phones[0].form()
    ann.answer(8, form)
    ann.answer(3, form)
    item = current_round().item
    assert list(Vote.objects.values_list("visitor", "item", "value")) == [
        (ann.visitor.pk, item.pk, 8)
    ]
    assert (Answer.objects.get().value, item.vote_count) == (8, 1)


def test_a_double_tap_on_the_last_vote_is_not_called_late(phones):
    play_round(phones[:2], 5, 5)
    form = phones[2].form()
    phones[2].answer(5, form)
    assert "Too late" not in phones[2].answer(5, form)


def test_a_late_tap_does_not_land_on_the_next_round(host, phones):
    form = phones[0].form()
    host.press("skip")
    assert "Too late" in phones[0].answer(8, form)
    assert not Answer.objects.exists()
    assert not Vote.objects.exists()


@pytest.mark.parametrize("value", ["", "0", "11", "ten", "\0"])
def test_a_vote_is_from_one_to_ten(phones, value):
    assert "notice warning" in phones[0].answer(value)
    assert phones[0].task == "vote"


def test_guesses_at_the_spotlights_vote_score_by_how_near_they_are(host, phones):
    skip_to_round(host, 2)
    star = current_round().spotlight
    [own] = [phone for phone in phones if phone.visitor == star.visitor]
    near, far = (phone for phone in phones if phone is not own)
    for phone in phones:
        phone.answer(8)
    assert [own.task, near.task] == [None, "guess"]
    near.answer(8)
    far.answer(6)
    points = dict(Guest.objects.values_list("visitor", "points"))
    assert [points[phone.visitor.pk] for phone in (own, near, far)] == [0, 300, 100]
    assert "You guessed 6, for 100 points." in far.text()
    assert set(Vote.objects.values_list("value", flat=True)) == {8}
    skip_to_round(host, 5)
    assert current_round().spotlight not in (star, None)


def test_a_sleeping_phone_holds_up_one_round_and_can_come_back(host, phones):
    ann, bob, cy = phones
    play_round([ann, bob], 5, 7)
    run_out_of_time()
    assert "The room says 6.0" in ann.text()
    skip_to_round(host, 3)
    play_round([ann, bob], 1, 3)
    assert "The room says 2.0" in cy.text()
    cy.press("back")
    host.press("skip")
    play_round([ann, bob], 1, 3)
    assert "Sealed" in ann.text()


def test_a_latecomer_votes_in_the_round_that_is_on(host, party, phones):
    play_round(phones[:2], 5, 5)
    [dee] = joined(party, "Dee")
    play_round([phones[2], dee], 5, 9)
    assert "The room says 6.0" in host.text()


def test_the_party_reaches_its_awards_without_the_host_and_through_restarts(host, phones):
    host.post("leave")
    for _ in range(5):
        local_caches.forget_all()
        play_round(phones, 9, 8, 1)
        run_out_of_time()
    awards = phones[1].text(".party-awards")
    assert "Easiest laugh Ann Gave 9.0 on average" in awards
    assert "Toughest critic Cy" in awards
    assert "Soulmates Ann Bob Voted 1.0 apart" in awards
    assert "Closest to your taste: Bob" in phones[2].text()
    phones[2].press("start")
    assert "Round 1 of 5" in phones[0].text()
    assert not Guest.objects.filter(points__gt=0).exists()
    assert len({each.item_id for each in Round.objects.all()}) == 6


def test_a_round_that_nobody_answers_waits_for_them(host, phones):
    run_out_of_time()
    assert "paused" in host.text()
    assert Party.objects.get().deadline is None
    phones[2].press("resume")
    assert "paused" not in host.text()
    assert (current_round().number, Guest.objects.filter(is_away=True).count()) == (1, 0)


def test_a_pause_holds_back_the_reveal(host, phones):
    assert "Only the host" in phones[1].press("pause")
    phones[0].press("pause")
    play_round(phones, 5, 5, 5)
    assert "The room says" not in host.text()
    assert "The room says" in phones[1].press("resume")


def test_a_double_tap_on_next_skips_one_round(host, phones):
    play_round(phones, 5, 5, 5)
    seen = host.look().css_first("[name=seen]").attrs["value"]
    for _ in range(2):
        host.post("control", move="skip", seen=seen)
    assert current_round().number == 2


def test_ending_early_reveals_nothing_that_was_sealed(host, phones):
    phones[0].answer(9)
    assert "ended before any round did" in host.press("finish")


def test_a_poll_is_one_query_and_wakes_phones_only_for_the_reveal(party, phones):
    before = poll(party)
    play_round(phones[:2], 5, 5)
    with CaptureQueriesContext(connection) as queries:
        after = poll(party)
    assert len(queries) == 1
    assert after == before | {"revision": before["revision"] + 2, "awaited": 1}
    phones[2].answer(5)
    run_out_of_time()
    assert (poll(party)["step"], poll(party)["due"]) == (before["step"] + 1, True)


def test_a_page_reloads_itself_without_javascript_but_not_under_a_thumb(phones):
    def seconds():
        return int(phones[0].look().html.split('"refresh" content="')[1].split('"')[0])

    assert seconds() > 20
    phones[0].answer(5)
    assert seconds() == 3


def test_more_players_cost_no_more_queries(host, party, phones):
    def queries_of(screen):
        with local_caches.as_when_serving(), CaptureQueriesContext(connection) as queries:
            screen.look()
        return len(queries)

    counts = []
    for names in ("", "DEFGH"):
        phones += joined(party, *names)
        counts.append([queries_of(host), queries_of(phones[0])])
        play_round(phones, *[5] * len(phones))
        counts[-1] += [queries_of(host), queries_of(phones[0])]
        skip_to_round(host, 3)
    assert counts[0] == counts[1]


@pytest.mark.django_db(transaction=True)
def test_requests_at_the_same_moment_reveal_once_and_move_on_once(host, party, phones):
    skip_to_round(host, 2)
    for phone in phones:
        phone.answer(8)
    step = poll(party)["step"]
    guessers = [(phone, form) for phone in phones if (form := phone.form())]
    at_once(*[lambda p=phone, f=form: p.answer(8, f) for phone, form in guessers * 2], host.look)
    assert sorted(Guest.objects.values_list("points", flat=True)) == [0, 0, 300, 300]
    assert poll(party)["step"] == step + 1

    run_out_of_time()
    at_once(*[screen.look for screen in (host, *phones)])
    assert (Round.objects.count(), poll(party)["step"]) == (3, step + 2)

    phones[0].answer(8)
    run_out_of_time()
    at_once(*[screen.look for screen in (host, *phones)])
    assert (current_round().phase, poll(party)["step"]) == ("revealed", step + 3)


def test_a_round_outlives_its_item_if_that_was_merged(host, phones, subject, moderator):
    repost, kept = current_round().item, make_item(subject, body="The one that was kept")
    merge(repost.pk, kept.pk, moderator)
    delete_items([repost.pk])
    assert kept.body in host.text()
