import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from members.jobs import sweep_sessions
from members.leaving import PERSONAL_COOKIES, RENEWED
from members.models import Member, Session
from runtime import local_caches
from tests.cast import PASSWORD, client_of, make_item
from tests.members.actions import cast, cookies_of, sign_in, signed_in_as
from tests.servers import CHECKOUT


@pytest.fixture
def browser(client, member, jokes):
    """Signed in, with a vote cast."""
    make_item(jokes)
    sign_in(client, "member")
    cast(client, make_item(jokes), 9)
    client.get(jokes.get_absolute_url(), follow=True)
    return client


def test_after_signing_out_the_browser_holds_nothing_of_the_members(browser):
    before = cookies_of(browser)
    assert {"trail", "sessionid", "visitor", "csrftoken"} < before.keys()
    reply = browser.post("/accounts/logout/")
    after = cookies_of(browser)
    assert after.keys() == {"visitor", "csrftoken", "messages"}
    assert not set(after.values()) & set(before.values())
    assert reply["Clear-Site-Data"] == '"storage"'
    assert browser.get("/my-data/").context["vote_count"] == 0


def test_other_sites_cookies_are_left_alone(browser):
    """Deleting three dozen would overflow a proxy's buffer for headers."""
    browser.cookies.load({f"analytics_{number}": "theirs" for number in range(36)})
    reply = browser.post("/accounts/logout/")
    assert "trail" in reply.cookies
    assert not [name for name in reply.cookies if name.startswith("analytics")]


def test_every_cookie_of_the_site_is_deleted_or_renewed():
    apps = [package.parent for package in CHECKOUT.glob("*/__init__.py")]
    code = [path for app in apps if app.name != "tests" for path in app.rglob("*.py")]
    sources = "".join(path.read_text() for path in [*code, *CHECKOUT.glob("static/*.js")])
    names = set(re.findall(r'(?:COOKIE = "|document\.cookie = .)([\w-]+)', sources))
    assert {"trail", "shortcuts"} <= names <= PERSONAL_COOKIES | RENEWED


def test_a_copy_of_the_cookies_is_worthless_after_signing_out(browser):
    copy = Client()
    copy.cookies.load(cookies_of(browser))
    browser.post("/accounts/logout/")
    assert signed_in_as(copy) is None
    assert copy.get("/my-data/").context["vote_count"] == 0


def test_the_browser_may_not_keep_a_members_pages(browser):
    assert "no-store" in browser.get("/history/")["Cache-Control"]


def test_opening_the_address_signs_nobody_out(browser):
    browser.get("/accounts/logout/")
    assert signed_in_as(browser) == "member"


def test_a_visitor_who_signs_out_keeps_their_votes(client, jokes):
    cast(client, make_item(jokes), 9)
    client.post("/accounts/logout/")
    assert client.get("/my-data/").context["vote_count"] == 1


def ban():
    Member.objects.update(is_active=False)


def expire():
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))


def change_the_password_elsewhere():
    other = client_of(Member.objects.get())
    typed = {"oldpassword": PASSWORD, "password1": "quite another", "password2": "quite another"}
    other.post("/accounts/password/change/", typed)
    assert signed_in_as(other) == "member"


@pytest.mark.parametrize("event", [ban, expire, change_the_password_elsewhere])
def test_a_session_that_ends_elsewhere_ends_on_the_next_request(browser, event):
    event()
    with local_caches.as_when_serving():
        assert signed_in_as(browser) is None
    assert cookies_of(browser).keys() == {"visitor", "csrftoken"}


def test_expired_sessions_are_swept(browser, newcomer):
    expire()
    client_of(newcomer)
    sweep_sessions()
    assert Session.objects.get().member == newcomer


def test_a_members_vote_costs_only_the_reading_of_the_session(member, jokes):
    def queries(client):
        items = [make_item(jokes) for _ in range(8)]
        for item in items[:3]:
            cast(client, item, 5)
        with local_caches.as_when_serving(), CaptureQueriesContext(connection) as captured:
            cast(client, items[3], 5)
        return len(captured)

    assert queries(client_of(member)) == queries(Client()) + 1
