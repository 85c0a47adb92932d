import pytest

from content.models import Item, Status
from members.visitors import change_preferences
from participation.party.models import Answer, Round
from tests.cast import make_item, make_subject, vote
from tests.participation.party.screens import Screen, current_round, joined, play_round
from voting.ballot import cast
from voting.deleting import delete_items
from voting.models import Vote
from voting.taste.training import retrain


def whole_game(host):
    host.press("start")
    while "Play again" not in host.press("skip"):
        pass
    return {each.item for each in Round.objects.all()}


def test_picks_stay_within_everyones_preferences_and_the_hosts_subjects(jokes, member):
    host, ann, bob = Screen(), Screen(), Screen(member)
    hidden, unasked = make_subject("Hidden"), make_subject("Unasked")
    for screen in (host, ann):
        change_preferences(screen.visitor, show_mature=True)
    change_preferences(host.visitor, muted_words=["walrus"])
    change_preferences(ann.visitor, hidden_subjects=[hidden.pk])
    for barred in [
        make_item(jokes, mature=True),
        make_item(jokes, body="Two walruses meet."),
        make_item(jokes, uploader=member),
        make_item(hidden),
        make_item(unasked),
    ]:
        vote(barred, 10, 10, 10)
    allowed = {make_item(jokes), make_item(jokes)}
    party = host.host([jokes, hidden])
    ann.join(party, "Ann")
    bob.join(party, "Bob")
    assert whole_game(host) == allowed


def test_the_crowds_favourite_comes_first_unless_the_group_has_seen_it(host, subject):
    seen, fresh = make_item(subject), make_item(subject)
    vote(seen, *[10] * 20)
    vote(fresh, *[9] * 20)
    for phone in joined(host.host([subject]), "Ann", "Bob"):
        cast(phone.visitor, seen, 10)
    host.press("start")
    assert current_round().item == fresh


def test_freddy_learns_from_the_partys_own_votes(host, jokes):
    for number in range(12):
        make_item(jokes, f"Cat {number}", f"The cat purrs at the kitten, whiskers {number}.")
        make_item(jokes, f"Tax {number}", f"The auditor invoices the bank, ledger {number}.")
    retrain()
    phones = joined(host.host([jokes], length=10), "Ann", "Bob")
    host.press("start")
    disliked, shown = current_round().item.title[:3], []
    for _ in range(10):
        shown.append(current_round().item.title[:3])
        play_round(phones, *[1 if shown[-1] == disliked else 10] * 2)
        host.press("skip")
    assert shown[4:].count(disliked) <= 1


def test_an_earlier_vote_on_the_item_is_not_shown(host, phones):
    before = [screen.text() for screen in (host, *phones)]
    cast(phones[0].visitor, current_round().item, 3)
    assert [screen.text() for screen in (host, *phones)] == before
    play_round(phones[1:], 8, 8)
    host.press("skip")
    assert "Ann" not in host.text(".party-votes")


def hide(item):
    Item.objects.filter(pk=item.pk).change(status=Status.REMOVED)


MISHAPS = {
    "hidden": hide,
    "deleted": lambda item: delete_items([item.pk]),
    "marked mature": lambda item: Item.objects.filter(pk=item.pk).change(mature=True),
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_an_item_that_goes_in_the_middle_is_replaced(host, phones, mishap):
    first, form = current_round().item, phones[1].form()
    phones[0].answer(5)
    MISHAPS[mishap](first)
    assert first.body not in phones[1].answer(5, form)
    assert "Round 1 of 5" in host.text()
    assert current_round().item.body in host.text()
    assert not Answer.objects.exists()


@pytest.mark.parametrize("mishap", MISHAPS)
def test_an_item_that_goes_after_its_reveal_is_not_shown_again(host, phones, mishap):
    first = current_round().item
    play_round(phones, 9, 9, 9)
    MISHAPS[mishap](first)
    assert "The room says 9.0" in host.text()
    assert first.title not in host.text() + phones[0].text()
    assert first.body not in host.press("finish") + phones[0].text()


def test_votes_follow_an_item_that_is_merged_in_the_middle(host, subject, phones):
    phones[0].answer(4)
    first, kept = current_round().item, make_item(subject)
    Item.objects.filter(pk=first.pk).change(status=Status.MERGED, merged_into=kept)
    assert kept.body in host.text()
    play_round(phones[1:], 7, 7)
    assert "The room says 6.0" in host.text()
    assert Vote.objects.filter(item=kept).count() == 2
    host.press("skip")
    assert current_round().item != kept


def test_an_item_that_a_latecomer_may_not_see_is_replaced(host, party, phones):
    first, late = current_round().item, Screen()
    Item.objects.filter(pk=first.pk).change(body="A walrus.")
    change_preferences(late.visitor, muted_words=["walrus"])
    assert "walrus" not in late.join(party, "Dee") + host.text()
    assert current_round().item != first
