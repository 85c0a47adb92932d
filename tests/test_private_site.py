"""A private site shows a stranger nothing, at any URL."""

from io import StringIO

import pytest
from django.core.management import call_command
from django.urls import resolve

from members.models import Member, SiteSettings
from runtime import local_caches
from tests.cast import PASSWORD, client_of
from tests.world import SECRET, World, patterns

# Every view with `login_not_required`. None of them may show what members have posted or chosen.
OPEN_TO_STRANGERS = """
    account_login account_logout account_signup account_confirm_email account_reset_password
    account_reset_password_done account_reset_password_from_key admin:login
    members:language members:privacy accounts:forget syndication:robots invitations:join
    setup webapp:manifest webapp:service_worker posting:shared notifications:unsubscribe
"""


def set_access(mode):
    call_command("access", mode, stdout=StringIO())


@pytest.fixture
def world(db, uploads):
    SiteSettings(rules=f"{SECRET} rules", contact=f"{SECRET} contact").save()
    return World()


def walkable():
    return [(name, arguments) for name, arguments in patterns() if name != "admin:None"]


@pytest.mark.parametrize("role", ["visitor", "banned"])
def test_no_url_shows_a_stranger_anything_or_lets_them_write(world, role):
    client = world.client(role)
    assert SECRET in client.get(world.item.get_absolute_url()).text
    set_access("private")
    world.invitation.delete()
    secrets = [SECRET, world.item.subject.name, "Animals", world.item.media_file]
    opened = set()
    for name, arguments in walkable():
        path = world.address(name, arguments)
        if not getattr(resolve(path).func, "login_required", True):
            opened.add(name)
        for reply, text, writes in world.replies(client, name, arguments):
            assert [secret for secret in secrets if secret in text] == [], name
            assert "public" not in reply["Cache-Control"], name
            assert reply.status_code < 500, name
            if name not in opened:
                assert reply.status_code == 401 or reply.url.startswith("/accounts/login/"), name
                assert writes == [], name
    assert opened == set(OPEN_TO_STRANGERS.split())


def test_nothing_that_a_member_gets_may_be_kept_by_a_shared_cache(world):
    client = world.client("author")
    assert client.get(world.item.media_url)["Cache-Control"] == "public, max-age=60"
    set_access("private")
    for name, arguments in walkable():
        reply = client.get(world.address(name, arguments))
        if reply.status_code != 405:
            assert "private" in reply["Cache-Control"], name
            assert "public" not in reply["Cache-Control"], name
    file = client.get(world.item.media_url)
    assert (file.status_code, bool(file.cookies)) == (200, False)


def test_a_stranger_cannot_tell_what_exists(world, client):
    set_access("private")
    for path in ("/i/{}/", "/media/{}/a.webp", "/api/items/{}"):
        there, missing = (client.get(path.format(pk)) for pk in (world.item.pk, 999_999))
        assert (there.status_code, there.content) == (missing.status_code, missing.content)
    lost = client.get("/no/such/page/")
    assert lost.status_code == 404
    assert "/search/" not in lost.text
    assert client.get("/robots.txt").text == "User-agent: *\nDisallow: /\n"


def test_signing_in_leads_to_the_page_that_was_asked_for(world, client):
    set_access("private")
    page = world.item.get_absolute_url()
    form = {"login": "other", "password": PASSWORD}
    assert SECRET in client.post(client.get(page).url, form, follow=True).text


def test_a_vote_from_a_page_opened_before_the_switch_leads_to_signing_in(world, client):
    set_access("private")
    reply = client.post(
        world.address("voting:vote", ["item_id"]), {"value": 5}, HTTP_HX_REQUEST="1"
    )
    assert reply["HX-Redirect"].startswith("/accounts/login/")


@pytest.mark.parametrize(
    ("mode", "reads", "joins"), [("open", 1, 1), ("invite", 1, 0), ("private", 0, 0)]
)
def test_each_mode_says_who_reads_and_who_joins(world, mode, reads, joins):
    set_access(mode)
    client = client_of()
    assert (client.get(world.item.get_absolute_url()).status_code == 200) == reads
    vote = client.post("/api/votes", {"item": world.item.pk, "value": 5}, "application/json")
    assert (vote.status_code == 200) == reads
    client.post(
        "/accounts/signup/", {"username": "eve", "password1": PASSWORD, "password2": PASSWORD}
    )
    assert Member.objects.named("eve").count() == joins


def test_the_check_costs_no_query(world, client, django_assert_num_queries):
    set_access("private")
    client.get("/robots.txt")
    client.cookies.clear()
    with local_caches.as_when_serving(), django_assert_num_queries(0):
        assert client.get("/").status_code == 302
