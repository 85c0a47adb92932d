import pytest
from django.test import Client

from tests.cast import PASSWORD, make_item
from tests.members.actions import signed_in_as


@pytest.fixture
def strict_client(db):
    return Client(enforce_csrf_checks=True)


def sign_in(client, headers, *, with_token=True):
    client.get("/accounts/login/", secure=True)
    form = {"login": "member", "password": PASSWORD}
    if with_token:
        form["csrfmiddlewaretoken"] = client.cookies["csrftoken"].value
    return client.post("/accounts/login/", form, headers=headers, secure=True).status_code


def test_signing_in_works_when_a_proxy_forbids_referrers(strict_client, member):
    assert sign_in(strict_client, {"Origin": "null", "Sec-Fetch-Site": "same-origin"}) == 302
    assert signed_in_as(strict_client) == "member"


@pytest.mark.parametrize("fetch_site", ["cross-site", "same-site", "none", ""])
def test_a_hidden_origin_from_elsewhere_is_refused(strict_client, member, fetch_site):
    assert sign_in(strict_client, {"Origin": "null", "Sec-Fetch-Site": fetch_site}) == 403


def test_our_own_form_still_needs_its_token(strict_client, member):
    headers = {"Origin": "null", "Sec-Fetch-Site": "same-origin"}
    assert sign_in(strict_client, headers, with_token=False) == 403


@pytest.mark.parametrize("headers", [{}, {"Sec-Fetch-Site": "cross-site"}], ids=["old", "new"])
def test_the_reply_to_another_sites_form_sets_no_cookie(strict_client, jokes, headers):
    vote = f"{make_item(jokes).get_absolute_url()}vote/"
    for path in (vote, "/", "/nowhere/", "/api/votes", "/accounts/logout/", "/admin/login/"):
        reply = strict_client.post(path, headers={"Origin": "https://elsewhere.test"} | headers)
        assert reply.status_code >= 400
        assert not reply.cookies, path
