"""A browser keeps only the reply to the second click, and sometimes the cookies of the first."""

from copy import deepcopy
from urllib.parse import urlencode

import pytest
from django.core.cache import cache
from django.test import Client
from selectolax.lexbor import LexborHTMLParser

from directory.models import Link
from members.models import Member
from members.tokens import member_with_token
from tests.cast import PASSWORD, at_once, client_of, make_item
from tests.members.actions import cast, sign_up, signed_in_as

NEW = "a brand new password"
SIGNING_UP = {"username": "maria", "password1": PASSWORD, "password2": PASSWORD}


def clicker(client, url, typed):
    """Call it with a browser, to send this one filled-in page."""
    token = LexborHTMLParser(client.get(url).text).css_first("main [name=csrfmiddlewaretoken]")
    body = urlencode(typed | {"csrfmiddlewaretoken": token.attrs["value"]})
    return lambda browser, **meta: browser.post(
        url, body, content_type="application/x-www-form-urlencoded", **meta
    )


def twin_of(client):
    twin = Client(enforce_csrf_checks=True)
    twin.cookies = deepcopy(client.cookies)
    return twin


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("timing", ["together", "in turn", "after the cookies"])
def test_signing_up_twice_signs_in_with_the_votes(client, jokes, timing):
    cast(client, make_item(jokes), 7)
    click = clicker(client, "/accounts/signup/", SIGNING_UP)
    first, second = twin_of(client), twin_of(client)
    if timing == "together":
        at_once(lambda: click(first), lambda: click(second))
    else:
        click(first)
        second = first if timing == "after the cookies" else second
        assert click(second).status_code == 302
    assert signed_in_as(second) == "maria"
    assert second.get("/api/votes").json()["count"] == 1


def test_changing_a_password_twice_keeps_them_signed_in(member):
    client = client_of(member)
    typed = {"oldpassword": PASSWORD, "password1": NEW, "password2": NEW}
    click = clicker(client, "/accounts/password/change/", typed)
    click(twin_of(client))
    click(client)
    assert signed_in_as(client) == "member"


def test_a_link_added_twice_is_thanked_for(member):
    client = client_of(member)
    click = clicker(client, "/topics/add-link/", {"url": "https://example.org/", "title": "Fun"})
    assert [click(twin_of(client)).status_code for _ in range(2)] == [302, 302]
    assert Link.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_token_asked_for_twice_is_made_once_and_shown_in_both_replies(member):
    client = client_of(member)
    click = clicker(client, "/tokens/", {"name": "My bot"})

    def shown():
        return LexborHTMLParser(click(twin_of(client)).text).css_first("#secret").attrs["value"]

    [secret] = {*at_once(shown, shown), shown()}
    assert (member.api_tokens.count(), member_with_token(secret)) == (1, member)
    cache.clear()  # As when the page is sent again later, which must not show that secret.
    assert shown() != secret


@pytest.mark.parametrize(
    "sender", [{"HTTP_ORIGIN": "https://example.org"}, {"REMOTE_ADDR": "198.51.100.7"}]
)
def test_nobody_else_gets_the_stored_reply(client, member, sender):
    click = clicker(client, "/accounts/login/", {"login": "member", "password": PASSWORD})
    click(client)
    victim = Client(enforce_csrf_checks=True)
    assert click(victim, **sender).status_code == 403
    assert signed_in_as(victim) is None


def test_a_sign_up_sent_again_later_signs_in_only_with_the_right_password(client, db):
    sign_up(Client(), "maria")
    assert "is taken" in sign_up(client, "maria", password=NEW).text
    sign_up(client, "maria")
    assert signed_in_as(client) == "maria"
    assert Member.objects.count() == 1
