from types import SimpleNamespace

import pytest

from tests.cast import client_of, make_item, make_member
from tests.members.actions import configure_mail, with_confirmed_address


@pytest.fixture
def page(jokes, settings, monkeypatch):
    configure_mail(settings)
    # Keeps the test within one day of the limits.
    monkeypatch.setattr("runtime.limits.time", SimpleNamespace(time=lambda: 0))
    return f"/i/{make_item(jokes, 'Buy pills', 'Cheap pills here').pk}/share/"


def sender(name):
    return client_of(with_confirmed_address(make_member(name)))


def test_everyone_gets_the_link_but_only_members_send_mail(client, page):
    shown = client.get(page).text
    assert f'value="https://fun.example.org{page.removesuffix("share/")}"' in shown
    assert 'name="email"' not in shown
    assert client.post(page, {"email": "friend@example.com"}).status_code == 403


def test_nobody_sends_mail_from_an_address_that_they_have_not_confirmed(member, page):
    client = client_of(member)
    assert "Confirm your mail address" in client.get(page).text
    assert client.post(page, {"email": "friend@example.com"}).status_code == 403


def test_without_a_mail_server_no_mail_is_offered(member, page, settings):
    settings.MAIL_CONFIGURED = False
    client = client_of(member)
    assert 'name="email"' not in client.get(page).text
    assert client.post(page, {"email": "friend@example.com"}).status_code == 403


def test_the_letter_holds_nothing_that_a_member_wrote_but_a_name(page, mailoutbox, run_jobs):
    client = sender("shop.example")
    client.post(page, {"email": "friend@example.com", "message": "More pills"})
    assert not mailoutbox
    run_jobs()
    [letter] = mailoutbox
    whole = letter.subject + letter.body
    assert letter.recipients() == ["friend@example.com"]
    assert f"https://fun.example.org{page.removesuffix('share/')}\n" in letter.body
    assert letter.reply_to == ["shop.example@example.com"]
    assert "“shop example”" in whole
    assert "pills" not in whole


@pytest.mark.parametrize(
    "address",
    [
        "",
        "a@b.org, c@d.org",
        "a@b.org\nBcc: c@d.org",
        '"Buy\\ pills"@b.org',
        "a\0@b.org",
        "a" * 999,
    ],
)
def test_anything_but_one_plain_address_is_refused(member, page, address):
    assert client_of(member).post(page, {"email": address}).context["form"].errors


def test_a_member_sends_twenty_letters_a_day(page):
    client = sender("maria")
    statuses = [client.post(page, {"email": f"f{n}@example.com"}).status_code for n in range(21)]
    assert statuses == [302] * 20 + [429]


def test_one_mailbox_gets_five_letters_a_day_from_everyone_together(page):
    statuses = [
        sender(f"m{n}").post(page, {"email": f"A.nn+{n}@example.com"}).status_code for n in range(6)
    ]
    assert statuses == [302] * 5 + [429]
