import pytest
from django.test import Client

from members.models import SiteSettings, Visitor
from tests.cast import client_of
from tests.members.actions import sign_in

pytestmark = pytest.mark.django_db


def switch(client, language, referer="/rules/"):
    return client.post("/language/", {"language": language}, HTTP_REFERER=referer)


def language_of(client):
    return client.get("/rules/")["Content-Language"]


def test_one_click_switches_the_language_and_stores_no_row(client):
    assert 'name="language" value="el"' in client.get("/rules/").text
    assert switch(client, "el").url == "/rules/"
    assert language_of(client) == "el"
    assert 'name="language" value="en"' in client.get("/rules/").text
    assert not Visitor.objects.exists()


def test_a_members_language_follows_them_to_another_device(member):
    switch(client_of(member), "el")
    assert language_of(client_of(member)) == "el"


def test_the_language_chosen_before_signing_in_joins_the_account(client, member):
    switch(client, "el")
    sign_in(client, "member")
    assert language_of(client_of(member)) == "el"


def test_the_switch_takes_only_our_languages_and_stays_on_the_site():
    assert switch(Client(), "xx").status_code == 400
    assert switch(Client(), "el", "https://example.org/").url == "/"


def test_the_admins_rules_and_contact_are_shown_as_text(client):
    assert "Laugh with people" in client.get("/rules/").text
    SiteSettings(rules="<b>Be kind</b>", contact="<i>Ann</i>, ann@example.org").save()
    rules, privacy = client.get("/rules/").text, client.get("/privacy/").text
    assert "&lt;b&gt;Be kind" in rules
    assert "Laugh with people" not in rules
    assert "&lt;i&gt;Ann" in privacy
    assert "mailto:ann@example.org" in privacy
