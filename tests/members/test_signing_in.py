import pytest
from django.test import Client
from selectolax.lexbor import LexborHTMLParser

from members.models import Member, Session
from myfreddy.models import CacheEntry
from tests.cast import PASSWORD, client_of, make_member
from tests.members.actions import can_sign_in, sign_in, sign_up, signed_in_as

pytestmark = pytest.mark.django_db


def test_signing_up_needs_no_mail_server_and_no_address(client, mailoutbox, run_jobs):
    assert sign_up(client, "maria").url == "/"
    run_jobs()
    assert signed_in_as(client) == "maria"
    assert not mailoutbox


@pytest.mark.parametrize("password", ["short", "password123", "maria-papadaki"])
def test_an_easy_password_is_refused(client, password):
    assert sign_up(client, "maria.papadaki", password=password).context["form"].errors["password1"]
    assert not Member.objects.exists()


@pytest.mark.parametrize("typed", ["", "\0", "a" * 100_000, "a@" + "b" * 300, "😀", "%_"])
def test_nonsense_in_the_forms_gets_an_error_message(client, typed):
    assert sign_in(client, typed, typed).context["form"].errors
    assert sign_up(client, typed, typed, typed).context["form"].errors
    assert client.post("/accounts/password/reset/", {"email": typed}).context["form"].errors


@pytest.mark.parametrize(("asked", "given"), [("/rules/", "/rules/"), ("//example.org/", "/")])
def test_signing_in_returns_only_to_this_site(client, member, asked, given):
    typed = {"login": "member", "password": PASSWORD, "next": asked}
    assert client.post("/accounts/login/", typed).url == given


@pytest.mark.parametrize("door", ["/accounts/login/", "/accounts/signup/"])
def test_the_links_bring_people_back_to_the_page_that_they_were_on(client, member, door):
    form_page = client.get(door, HTTP_REFERER="http://testserver/i/7/?topic=3", follow=True)
    fields = LexborHTMLParser(form_page.text).css("main form input[type=hidden]")
    typed = {field.attrs["name"]: field.attrs["value"] for field in fields}
    typed |= {"login": "member", "username": "maria"}
    typed |= dict.fromkeys(["password", "password1", "password2"], PASSWORD)
    assert client.post(door, typed).url == "/i/7/?topic=3"


@pytest.mark.parametrize(
    "referrer",
    [
        "https://example.org/i/7/",
        "http://testserver/accounts/signup/",
        "http://[",
        "/" + "a" * 9000,
    ],
    ids=["elsewhere", "door", "broken", "huge"],
)
def test_there_is_no_way_back_to_another_site_or_to_the_door(client, referrer):
    assert client.get("/accounts/login/", HTTP_REFERER=referrer).status_code == 200


def test_a_member_whose_account_the_admin_closed_is_told_so(client, member):
    Member.objects.update(is_active=False)
    assert "This account is closed" in sign_in(client, "member").text
    assert signed_in_as(client) is None


def test_guesses_at_one_account_are_limited_however_it_is_spelt():
    make_member("maria")
    for number, login in enumerate(["maria", "MARIA", "mária", "maria@example.com", "Mariá"] * 2):
        sign_in(Client(), login, "a guess", REMOTE_ADDR=f"192.0.2.{number}")
    assert "Too many failed" in sign_in(Client(), "maria").text


def test_clients_behind_a_proxy_have_their_own_limits_and_no_address_is_stored(settings):
    settings.TRUSTED_PROXIES = 1
    settings.ACCOUNT_RATE_LIMITS = {"signup": "1/h/ip"}

    def status(name, forwarded):
        return sign_up(Client(), name, HTTP_X_FORWARDED_FOR=forwarded).status_code

    assert status("one", "192.0.2.1") == 302
    assert status("two", "198.51.100.9, 192.0.2.1") == 429
    assert status("two", "192.0.2.2") == 302
    assert not CacheEntry.objects.filter(key__contains="192.0.2").exists()


def test_the_switch_for_load_tests_turns_these_limits_off_too(site):
    site.environment["MYFREDDY_RATE_LIMITS"] = "off"
    code = "from allauth.account import app_settings; print('limits:', app_settings.RATE_LIMITS)"
    assert "limits: {}" in site.run("shell", "--no-imports", "-c", code).stdout


def test_the_admin_has_no_sign_in_form_of_its_own(client, member):
    make_member("boss", is_staff=True, is_superuser=True)
    reply = client.post("/admin/login/", {"username": "boss", "password": PASSWORD})
    assert reply.url.startswith("/accounts/login/")
    assert signed_in_as(client) is None
    assert client_of(member).get("/admin/", follow=True).status_code == 403
    sign_in(client, "boss")
    assert client.get("/admin/").status_code == 200


def test_a_member_changes_their_address_with_their_password(member, newcomer):
    client = client_of(member)

    def change(email, password=PASSWORD):
        return client.post("/accounts/email/", {"email": email, "password": password})

    assert "Incorrect password" in change("new@example.com", "a guess").text
    assert "Another account" in change("Newcomer@example.com").text
    assert change("New@example.com").status_code == 302
    assert can_sign_in("new@example.com")
    assert not can_sign_in("member@example.com")


@pytest.mark.parametrize("cookie", ["x", "a" * 32, "a" * 5000, '"\\000aaaaaaaaaa"'])
def test_a_damaged_session_cookie_is_a_visitor(client, cookie):
    reply = client.get("/privacy/", HTTP_COOKIE=f"sessionid={cookie}; odd name@=1")
    assert reply.status_code == 200
    assert reply.context["member"] is None
    assert not Session.objects.exists()


@pytest.mark.parametrize(
    ("asked", "reached"),
    [("/history/", "/history/"), ("https://example.org/", "/"), ("http://[", "/")],
)
def test_signing_in_leads_only_to_this_site(client, member, settings, asked, reached):
    settings.ALLOWED_HOSTS = ["*"]
    form = {"login": "member", "password": PASSWORD, "next": asked}
    assert client.post("/accounts/login/", form)["Location"] == reached
