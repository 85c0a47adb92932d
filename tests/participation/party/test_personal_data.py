import json
import time

from django.db.models import F

from members.visitors import visitor_of
from participation.accounts.forgetting import forget
from participation.party.jobs import sweep_parties
from participation.party.models import Answer, Guest, Party, Round
from runtime.limits import DAY
from tests.cast import PASSWORD, downloaded, visitor_behind
from tests.participation.party.screens import Screen, current_round, play_round
from voting.models import Vote


def sign_in(phone):
    phone.client.post("/accounts/login/", {"login": "member", "password": PASSWORD})


def test_signing_in_during_a_round_keeps_the_place_and_the_vote(host, phones, member):
    visitor_behind(None, member)
    phones[0].answer(3)
    sign_in(phones[0])
    assert "Sealed" in phones[0].text()
    play_round(phones[1:], 6, 6)
    assert host.text(".party-votes .v3") == "3 Ann"


def test_two_phones_of_one_member_become_one_player(host, party, phones, member):
    own = Screen(member)
    own.join(party, "Mem")
    play_round([own, phones[0]], 9, 1)
    sign_in(phones[0])
    play_round(phones[1:], 6, 6)
    assert "The room says 7.0" in phones[0].text()
    assert Guest.objects.get(visitor=visitor_of(member)).name == "Mem"


def test_the_download_has_their_part_and_nobody_elses(phones):
    play_round(phones, 3, 6, 9)
    current_round().captions.create(visitor=phones[0].visitor, text="Mine")
    text = downloaded(phones[0].client)
    data = json.loads(text)
    assert [row["name"] for row in data["party.guest.visitor"]] == ["Ann"]
    assert [row["value"] for row in data["party.answer.visitor"]] == [3]
    assert [row["text"] for row in data["party.caption.visitor"]] == ["Mine"]
    assert "Bob" not in text


def test_the_party_carries_on_when_a_player_and_the_host_are_erased(host, phones):
    host.press("skip")
    star = current_round().spotlight
    others = [phone for phone in phones if phone.visitor != star.visitor]
    for phone in others:
        phone.answer(5)
    forget(host.visitor)
    forget(star.visitor)
    assert "The room says 5.0" in others[0].text()
    assert star.name not in others[0].text(".party-stage")
    assert (Guest.objects.count(), Answer.objects.count()) == (2, 2)


def test_a_party_is_swept_a_day_after_its_last_change_and_its_votes_stay(subject, party, phones):
    play_round(phones, 3, 6, 9)
    Party.objects.update(changed_at=F("changed_at") - DAY - 1)
    recent = Screen().host([subject])
    Party.objects.filter(pk=recent.pk).update(changed_at=time.time() - DAY + 60)
    sweep_parties()
    assert list(Party.objects.all()) == [recent]
    assert (Round.objects.count(), Answer.objects.count(), Vote.objects.count()) == (0, 0, 3)
    assert phones[0].client.get(party.get_absolute_url()).status_code == 404
