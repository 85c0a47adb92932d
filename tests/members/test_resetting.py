import pytest
from django.contrib.auth.hashers import MD5PasswordHasher
from django.db import connection
from django.test import Client

from members.jobs import deliver, sweep_failed_mail
from members.models import Member, SiteSettings
from members.reset_links import reset_link
from runtime.models import QueuedJob
from tests.cast import client_of, make_member
from tests.members.actions import (
    can_sign_in,
    configure_mail,
    follow_reset_link,
    sign_up,
    signed_in_as,
)

pytestmark = pytest.mark.django_db
NEW = "a brand new password"


def ask_for_link(address, **meta):
    return Client().post("/accounts/password/reset/", {"email": address}, follow=True, **meta)


def test_the_worker_mails_a_link_to_the_public_address(settings, member, mailoutbox, run_jobs):
    configure_mail(settings)
    SiteSettings(name="Tom & Jerry's\nBcc: x").save()
    ask_for_link("MEMBER@Example.com", HTTP_HOST="localhost")
    assert not mailoutbox
    run_jobs()
    [letter] = mailoutbox
    assert letter.to == ["member@example.com"]
    assert letter.subject == "A new password for Tom & Jerry's Bcc: x"
    assert "\nhttps://fun.example.org/accounts/password/reset/key/" in letter.body


def test_a_link_works_once_and_ends_other_sessions(settings, client, member, mailoutbox, run_jobs):
    configure_mail(settings)
    elsewhere = client_of(member)
    ask_for_link(member.email)
    run_jobs()
    follow_reset_link(client, mailoutbox[0].body, NEW)
    assert signed_in_as(client) == "member"
    assert signed_in_as(elsewhere) is None
    assert "has been used" in follow_reset_link(Client(), mailoutbox[0].body, "yet another").text
    assert can_sign_in("member", NEW)


def test_strangers_and_former_addresses_get_no_mail(settings, mailoutbox, run_jobs):
    sign_up(Client(), "maria", "old@example.com")
    configure_mail(settings)
    maria = Member.objects.get()
    maria.email = "new@example.com"
    maria.save()
    for address in ["old@example.com", "stranger@example.com"]:
        assert "a link is on its way" in ask_for_link(address).text
    run_jobs()
    assert not mailoutbox


def test_one_address_cannot_be_flooded(settings, member):
    configure_mail(settings)
    statuses = [
        ask_for_link(member.email, REMOTE_ADDR=f"192.0.2.{n}").status_code for n in range(4)
    ]
    assert statuses == [200, 200, 200, 429]


def test_without_mail_the_page_points_to_the_admin(client, member):
    SiteSettings(contact="admin@example.org").save()
    for page in [client.get("/accounts/password/reset/"), ask_for_link(member.email)]:
        assert "sends no mail" in page.text
        assert "mailto:admin@example.org" in page.text
    assert not QueuedJob.objects.filter(name=deliver.name).exists()


def test_the_admin_issues_a_link_for_a_member_with_no_address(newcomer):
    sign_up(Client(), "maria")
    admin = client_of(make_member("boss", is_staff=True, is_superuser=True))
    chosen = {"action": "issue_reset_links", "_selected_action": Member.objects.get(email="").pk}
    page = admin.post("/admin/members/member/", chosen)
    someone_elses_browser = client_of(newcomer)
    follow_reset_link(someone_elses_browser, page.text, NEW)
    assert signed_in_as(someone_elses_browser) == "maria"
    assert can_sign_in("maria", NEW)


@pytest.mark.parametrize("key", ["1-abc", "zzzzzzzzzzzzz-a-b", "z" * 50 + "-a", "1-set-password"])
def test_a_damaged_link_says_so(client, member, key):
    assert "has been used" in client.get(f"/accounts/password/reset/key/{key}/").text


def test_a_letter_that_failed_is_not_kept():
    deliver.later("failed@example.com", "Subject", "Body")
    QueuedJob.objects.update(due_at=None)
    deliver.later("waiting@example.com", "Subject", "Body")
    sweep_failed_mail()
    assert QueuedJob.objects.get().arguments[0] == "waiting@example.com"


@pytest.mark.django_db(transaction=True)
def test_voters_need_not_wait_while_the_new_password_is_hashed(client, member, monkeypatch, rf):
    encode, in_transaction = MD5PasswordHasher.encode, []

    def watched(*arguments):
        in_transaction.append(connection.in_atomic_block)
        return encode(*arguments)

    monkeypatch.setattr(MD5PasswordHasher, "encode", watched)
    follow_reset_link(client, reset_link(rf.get("/"), member), NEW)
    assert in_transaction == [False]
    assert can_sign_in("member", NEW)


def test_a_reset_ends_a_lock_out(client, member, rf):
    assert not any(can_sign_in("member", "a guess") for _ in range(11))
    assert not can_sign_in("member")
    follow_reset_link(client, reset_link(rf.get("/"), member), NEW)
    assert signed_in_as(client) == "member"
    assert can_sign_in("member", NEW)
