"""Where the site sends mail, an address belongs to whoever can read what is sent to it."""

import re
from types import SimpleNamespace

import pytest
from django.test import Client

from members.models import Member
from members.reset_links import reset_link
from tests.cast import PASSWORD, client_of
from tests.members.actions import (
    can_sign_in,
    configure_mail,
    follow_reset_link,
    sign_up,
    signed_in_as,
    with_confirmed_address,
)

ADDRESS = "maria@example.com"


@pytest.fixture(autouse=True)
def letters(settings, run_jobs, mailoutbox):
    """Call it for all that has been sent."""
    configure_mail(settings)

    def sent():
        run_jobs()
        return mailoutbox

    return sent


def link_in(letter):
    return re.search(r"https://fun.example.org(/accounts/email/confirm/\S+)", letter.body)[1]


def addresses():
    return dict(Member.objects.values_list("username", "email"))


def change_address(member, address):
    return client_of(member).post("/accounts/email/", {"email": address, "password": PASSWORD})


def test_signing_up_works_at_once_and_the_address_once_it_is_confirmed(client, letters):
    sign_up(client, "maria", "Maria@Example.com")
    assert signed_in_as(client) == "maria"
    assert f"{ADDRESS} is not confirmed yet" in client.get("/my-data/").text
    [letter] = letters()
    assert letter.to == [ADDRESS]
    # Mail scanners open links, so opening one confirms nothing.
    assert "the account “maria” is yours" in Client().get(link_in(letter)).text
    assert not can_sign_in(ADDRESS)
    client.post(link_in(letter))
    assert can_sign_in(ADDRESS)
    assert "not confirmed" not in client.get("/my-data/").text
    assert "has been used" in client.get(link_in(letter)).text


def test_a_claim_on_someone_elses_address_keeps_them_from_nothing(letters):
    sign_up(Client(), "squatter", ADDRESS)
    sign_up(Client(), "maria", ADDRESS)
    squatters, marias = map(link_in, letters())
    Client().post(marias)
    Client().post(squatters)
    assert addresses() == {"squatter": "", "maria": ADDRESS}
    assert "Another account" in sign_up(Client(), "late", ADDRESS).text


def test_an_address_that_was_never_confirmed_goes_to_whoever_confirms_it(member, letters):
    sign_up(Client(), "owner", member.email)
    Client().post(link_in(letters()[0]))
    assert addresses() == {"member": "", "owner": member.email}


def test_a_member_confirms_the_address_that_they_gave_before_the_site_had_mail(member, letters):
    change_address(member, member.email)
    assert can_sign_in(member.email)
    Client().post(link_in(letters()[0]))
    assert "not confirmed" not in client_of(member).get("/my-data/").text


def ask_for_reset(**meta):
    Client(**meta).post("/accounts/password/reset/", {"email": ADDRESS})


def test_a_member_who_never_confirmed_their_email_gets_back_in(letters):
    sign_up(Client(), "maria", ADDRESS)
    ask_for_reset()
    assert "/reset/key/" not in letters()[-1].body
    Client().post(link_in(letters()[1]))
    ask_for_reset()
    follow_reset_link(Client(), letters()[-1].body, "a brand new password")
    assert can_sign_in("maria", "a brand new password")


def test_the_stranger_behind_a_mistyped_email_gets_no_link_and_no_name(letters):
    sign_up(Client(), "maria", ADDRESS)
    ask_for_reset(REMOTE_ADDR="198.51.100.7")
    [_, letter] = letters()
    assert "admin" in letter.body
    assert "/accounts/" not in letter.body
    assert "maria" not in letter.body


@pytest.mark.parametrize("way", ["change", "reset"])
def test_a_new_password_cancels_a_claim_and_says_so(member, rf, way):
    change_address(member, ADDRESS)
    client, new = client_of(member), "a brand new password"
    if way == "change":
        typed = {"oldpassword": PASSWORD, "password1": new, "password2": new}
        client.post("/accounts/password/change/", typed)
    else:
        member.refresh_from_db()
        follow_reset_link(client, reset_link(rf.get("/"), member), new)
    assert f"{ADDRESS} was not confirmed yet" in client.get("/rules/").text
    assert not member.emailaddress_set.filter(email=ADDRESS).exists()


def test_the_old_address_holds_until_the_new_one_is_confirmed(member, letters):
    change_address(with_confirmed_address(member), "mistake@example.com")
    change_address(member, ADDRESS)
    mistaken, meant = map(link_in, letters())
    assert Client().post(mistaken).status_code == 404
    assert addresses() == {"member": "member@example.com"}
    Client().post(meant)
    assert addresses() == {"member": ADDRESS}
    change_address(member, "")
    assert addresses() == {"member": ""}
    assert not member.emailaddress_set.exists()


def test_an_address_cannot_be_flooded_with_links(member, letters, monkeypatch):
    monkeypatch.setattr("runtime.limits.time", SimpleNamespace(time=lambda: 0))  # Within one hour.
    for _ in range(5):
        change_address(member, ADDRESS)
        letters()
    assert len(letters()) == 3
    Client().post(link_in(letters()[-1]))
    assert addresses() == {"member": ADDRESS}


def test_an_address_cannot_carry_a_message(client, letters):
    assert sign_up(client, "maria", '"Buy\\ pills"@example.com').context["form"].errors["email"]
