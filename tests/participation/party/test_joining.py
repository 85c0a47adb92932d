import pytest

from members.models import Access, SiteSettings
from participation.party.codes import ALPHABET, WRONG_CODES
from participation.party.models import Guest, Party
from tests.cast import PASSWORD, client_of
from tests.participation.party.screens import Screen, current_round, joined, play_round


def test_the_lobby_shows_the_code_a_qr_code_and_who_has_come(host, party):
    joined(party, "Ann", "<b>Bob</b>")
    assert party.code in host.text(".party-code")
    assert host.look().css_first(".party-qr").attrs["src"].startswith("data:image/svg+xml")
    assert host.text(".party-crowd") == "Ann <b>Bob</b>"


def test_the_door_asks_for_consent_and_shows_nothing_of_the_party(client, party, phones):
    for path in (party.get_absolute_url(), f"{party.get_absolute_url()}state/"):
        page = client.get(path).text
        assert "Your earlier votes stay private." in page
        assert not [s for s in ("Ann", current_round().item.body, party.poll_key) if s in page]


@pytest.mark.parametrize("typed", ["abe 345", " ABE-345 ", "αβε345", "ΑΒΕ345"])
def test_a_code_is_found_however_it_is_typed(client, party, typed):
    Party.objects.update(code="ABE345")
    assert client.get("/party/", {"code": typed}).url == "/party/ABE345/"


def test_guessing_codes_is_stopped_but_guests_play_on(client, settings, monkeypatch, party, phones):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(type(WRONG_CODES), "_key", lambda limit, who: f"{limit.name}{who}")
    assert len(ALPHABET) ** len(party.code) > 40_000_000
    for guess in range(WRONG_CODES.count // 3):
        assert "No party has this code" in client.get("/party/", {"code": guess + 1}).text
        assert client.get(f"/party/{guess}/state/").status_code == 404
        assert client.post(f"/party/{guess}/join/").status_code == 404
    assert client.get(party.get_absolute_url()).status_code == 429
    assert client.get("/party/", {"code": party.code}).status_code == 429
    assert phones[0].task == "vote"


def test_a_strangers_form_does_not_tell_whether_a_code_exists(client, party):
    for action in ("answer", "control", "remove", "leave", "post"):
        right, wrong = (client.post(f"/party/{code}/{action}/") for code in (party.code, "X"))
        assert right.status_code == wrong.status_code == 302


@pytest.mark.parametrize("name", ["", " \u200b\u3164 ", "\u0301", "a" * 21, "ANN", "Αnn"])
def test_a_name_must_be_visible_short_and_nobody_elses(party, name):
    joined(party, "Ann")
    assert "errorlist" in Screen().join(party, name)
    assert Guest.objects.exclude(name="").count() == 1


def test_joining_twice_takes_one_place(party):
    [ann] = joined(party, "Ann")
    assert "You’re in!" in ann.join(party, "Ann")
    assert Guest.objects.exclude(name="").count() == 1


def test_there_is_room_for_twenty_each_with_a_face_of_their_own(party):
    joined(party, *map(str, range(20)))
    assert "This party is full" in Screen().join(party, "Late")
    assert len({guest.face for guest in Guest.objects.exclude(name="")}) == 20


def test_it_takes_two_and_the_host_may_be_one_of_them(host, party):
    [ann] = joined(party, "Ann")
    assert "at least two" in ann.press("start")
    host.join(party, "Host")
    ann.press("start")
    assert host.task == ann.task == "vote"


def test_a_removed_player_cannot_come_back_and_is_not_waited_for(host, party, phones):
    ann, bob, cy = phones
    play_round([ann, bob], 4, 6)
    unwanted = Guest.objects.get(name="Cy").pk
    assert "Only the host" in bob.post("remove", guest=unwanted)
    host.post("remove", guest=unwanted)
    assert "The room says 5.0" in host.text()
    assert "You were removed" in cy.join(party, "Cyril")
    assert "The room says" not in cy.text()


def test_whoever_leaves_takes_their_answers_with_them(host, phones):
    play_round(phones, 4, 6, 10)
    phones[2].post("leave")
    assert "The room says 5.0" in host.text()
    assert "Cy" not in host.text()


def test_a_private_site_lets_members_in_after_signing_in(member, newcomer, subject):
    host = Screen(member)
    SiteSettings(access=Access.PRIVATE).save()
    party, client = host.host([subject]), client_of()
    login = client.get(party.get_absolute_url()).url
    door = client.post(login, {"login": "newcomer", "password": PASSWORD}, follow=True)
    assert 'value="newcomer"' in door.text
    guest = Screen(newcomer)
    guest.join(party, "New")
    host.join(party, "Old")
    host.press("start")
    play_round([host, guest], 7, 9)
    assert "The room says 8.0" in guest.text()


def test_an_empty_site_says_that_there_is_nothing_to_play(client, jokes):
    assert "nothing to vote on" in client.get("/party/").text
