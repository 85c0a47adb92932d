import unicodedata
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from members.models import Member
from tests.cast import PASSWORD, at_once, client_of, make_member
from tests.members.actions import can_sign_in, sign_up

pytestmark = pytest.mark.django_db


def by_form(name, email=""):
    assert sign_up(Client(), name, email).status_code in {200, 302}


def by_admin(name, email=""):
    client = client_of(Member.objects.get(username="boss"))
    typed = {"username": name, "email": email, "password1": PASSWORD, "password2": PASSWORD}
    assert client.post("/admin/members/member/add/", typed).status_code in {200, 302}


def by_command(name, email=""):
    try:
        call_command(
            "createsuperuser", username=name, email=email, interactive=False, stdout=StringIO()
        )
    except CommandError:
        return


@pytest.fixture(params=[by_form, by_admin, by_command])
def register(request, db):
    """Tries to make a member, and returns the new one or None."""
    make_member("boss", is_staff=True, is_superuser=True)

    def attempt(*typed):
        before = list(Member.objects.values_list("pk", flat=True))
        request.param(*typed)
        return Member.objects.exclude(pk__in=before).first()

    return attempt


def test_a_good_name_is_accepted_everywhere_and_has_a_profile(register, client):
    for name in ["Γιώργος", "Søren", "maria.k_2", "007", unicodedata.normalize("NFD", "Ζωή")]:
        member = register(name)
        assert member.username == unicodedata.normalize("NFC", name)
        assert client.get(reverse("posting:profile", args=[member.username])).status_code == 200


def test_a_bad_name_is_refused_everywhere(register):
    invisible = ["\u200b\u200b", "\u3164", "a\u200db", "a\u202eb", "a\0b", "a\nb"]
    mixed = ["Νikos", "Nik\u043es"]
    for name in [
        *invisible,
        *mixed,
        "..",
        "a/b",
        "a b",
        "a@example.com",
        "<b>",
        "a" * 31,
        "ﬃ" * 11,
    ]:
        assert register(name) is None, name


def test_a_name_that_looks_like_a_taken_one_is_refused_everywhere(register):
    for taken in ["Γιώργος", "MAKIA"]:
        make_member(taken)
    for name in ["ΓΙΩΡΓΟΣ", "γιωργοσ", "makia", "ΜΑΚΙΑ", "Ｍａｋｉａ", "Mákia"]:
        assert register(name) is None, name


def test_a_mail_address_belongs_to_one_account_in_any_case(register):
    assert register("maria", "Maria@Example.com").email == "maria@example.com"
    assert register("other", "MARIA@example.com") is None
    assert register("first")
    assert register("second")


def test_the_form_says_what_is_wrong_with_a_name(client, member):
    assert "mixes Latin and Greek" in sign_up(client, "Νikos").text
    assert "is taken" in sign_up(client, "MEMBER").text


@pytest.mark.parametrize("typed", ["Γιώργος", "ΓΙΩΡΓΟΣ", " γιωργος ", "Maria@EXAMPLE.com"])
def test_a_member_signs_in_by_name_or_address_in_any_case(typed):
    sign_up(Client(), "Γιώργος", "maria@example.com")
    assert can_sign_in(typed)
    assert not can_sign_in(typed, "another password")


@pytest.mark.django_db(transaction=True)
def test_a_double_click_on_sign_up_makes_one_account():
    replies = at_once(*[lambda: sign_up(Client(), "twin")] * 4)
    assert Member.objects.count() == 1
    assert {reply.status_code for reply in replies} == {302}
