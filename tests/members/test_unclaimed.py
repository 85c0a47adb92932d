import pytest
from django.contrib.auth import authenticate
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from members.names import validate_name
from members.reset_links import reset_link
from members.unclaimed import claim, create_unclaimed, username_for
from runtime.refusals import Refusal
from tests.members.actions import follow_reset_link


@pytest.mark.parametrize(
    ("display_name", "username"),
    [
        ("Maria K. 🌻", "Maria_K"),
        ("~\u202fΓιώργος Π", "Γιώργος_Π"),
        ("Νίκος (work)", "Νίκος"),
        ("+30 691 234 5678", "friend"),
        ("\u202a+1 (555) 010\u20119999\u202c", "friend"),
        ("Kostas 6912345678", "Kostas"),
        ("kostas_691_234_5678", "kostas"),
        ("maria@example.com", "maria"),
        ("Agent 007", "Agent_007"),
        ("Дима", "friend"),
    ],
)
def test_a_chat_name_becomes_a_name_without_any_phone_number(display_name, username):
    assert username_for(display_name) == username


@given(st.text())
def test_any_text_gives_a_valid_name(text):
    validate_name(username_for(text) + "-9999")


def test_namesakes_are_numbered(db):
    names = [create_unclaimed(name).username for name in ("Zoe", "ZOE", "Zoë")]
    assert names == ["Zoe", "ZOE-2", "Zoë-3"]


def test_nobody_signs_in_until_it_is_claimed_and_it_is_claimed_once(db):
    author = create_unclaimed("Zoe")
    assert authenticate(username="Zoe", password="") is None
    assert authenticate(username="Zoe", password=author.password) is None
    assert not claim(author, "a long password").is_unclaimed
    with pytest.raises(Refusal):
        claim(author, "another password")
    assert authenticate(username="Zoe", password="a long password") == author


def test_a_claim_may_choose_another_free_name(db):
    author, _ = create_unclaimed("+30 691 234 5678"), create_unclaimed("Zoe")
    for refused in ("zoe", "two words"):
        with pytest.raises(ValidationError):
            claim(author, "a long password", username=refused)
    assert claim(author, "a long password", username="Eleni").username == "Eleni"


def test_the_admins_reset_link_claims_the_name(db, client, rf):
    author = create_unclaimed("Zoe")
    follow_reset_link(client, reset_link(rf.get("/"), author), "a long password")
    author.refresh_from_db()
    assert author.check_password("a long password")
    assert not author.is_unclaimed
