import json
import secrets
from base64 import urlsafe_b64encode

import http_ece
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils import timezone
from py_vapid import Vapid

from content.comments.models import Comment
from members.models import SiteSettings
from participation.notifications.models import PushSubscription
from participation.notifications.pushing import MOST_FAILURES, queue_reminders
from participation.notifications.web_push import site_public_key
from tests.cast import PASSWORD, client_of, make_item


class Phone:
    """A browser with the keys of its push subscription."""

    def __init__(self, member=None):
        self.client = client_of(member)
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)

    def subscribe(self, server=None, **typed):
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        fields = {
            "endpoint": "https://push.example.org/1",
            "public_key": urlsafe_b64encode(point).decode().rstrip("="),
            "secret": urlsafe_b64encode(self.secret).decode().rstrip("="),
        }
        reply = self.client.post("/notifications/push/", fields | typed)
        if server:
            PushSubscription.objects.update(endpoint=server.url, reminded_on=None)
        return reply

    def messages(self, server):
        return [
            json.loads(http_ece.decrypt(each.body, private_key=self.key, auth_secret=self.secret))
            for each in server.received
        ]


@pytest.fixture
def comment_on(moderator):
    def comment(item, text="Γέλασα <πολύ>"):
        client_of(moderator).post(f"/i/{item.pk}/comments/add/", {"text": text})
        return Comment.objects.latest("pk")

    return comment


def test_a_comment_reaches_the_phone_encrypted_and_signed(
    service, jokes, member, comment_on, run_jobs
):
    phone = Phone(member)
    phone.subscribe(service, replies="on")
    comment = comment_on(make_item(jokes, uploader=member))
    run_jobs()
    assert phone.messages(service) == [
        {
            "title": "moderator commented on your item.",
            "body": "Γέλασα <πολύ>",
            "url": comment.get_absolute_url(),
        }
    ]
    authorization = service.received[0].headers["Authorization"]
    assert authorization.endswith(f"k={site_public_key()}")
    assert Vapid.verify(authorization)


@pytest.mark.parametrize("meanwhile", ["not asked", "sign out", "read", "delete", "turn off"])
def test_nothing_is_pushed_that_is_unwanted_or_gone(
    service, jokes, member, comment_on, run_jobs, meanwhile
):
    phone = Phone(member)
    phone.subscribe(service, **{"daily" if meanwhile == "not asked" else "replies": "on"})
    PushSubscription.objects.update(reminded_on=SiteSettings.current().today())
    comment = comment_on(make_item(jokes, uploader=member))
    if meanwhile == "sign out":
        phone.client.post("/accounts/logout/")
    elif meanwhile == "read":
        phone.client.get("/inbox/")
    elif meanwhile == "delete":
        comment.delete()
    elif meanwhile == "turn off":
        PushSubscription.objects.update(endpoint="https://push.example.org/1")
        phone.subscribe()
        assert not PushSubscription.objects.exists()
    run_jobs()
    assert service.received == []


@pytest.mark.parametrize("cause", ["new password", "expiry"])
def test_a_phone_whose_session_has_ended_elsewhere_gets_no_replies(
    service, jokes, member, comment_on, run_jobs, cause
):
    Phone(member).subscribe(service, replies="on")
    if cause == "expiry":
        member.sessions.update(expire_date=timezone.now())
    else:
        member.set_password("a brand new password")
        member.save()
    comment_on(make_item(jokes, uploader=member))
    run_jobs()
    assert service.received == []
    assert not PushSubscription.objects.exists()


def test_signing_out_also_ends_what_was_asked_for_before_signing_in(member):
    phone = Phone()
    phone.subscribe(daily="on")
    phone.client.post("/accounts/login/", {"login": "member", "password": PASSWORD})
    assert PushSubscription.objects.get().visitor.member == member
    phone.client.post("/accounts/logout/")
    assert not PushSubscription.objects.exists()


def test_a_comment_on_a_hidden_item_is_not_quoted(service, jokes, member, comment_on, run_jobs):
    phone = Phone(member)
    phone.subscribe(service, replies="on")
    comment_on(make_item(jokes, mature=True), "@member look")
    run_jobs()
    assert [message["body"] for message in phone.messages(service)] == [""]


@pytest.mark.parametrize(("access", "count"), [("open", 1), ("private", 0)])
def test_a_visitor_is_reminded_once_a_day_while_they_may_come_in(
    service, jokes, run_jobs, access, count
):
    make_item(jokes)
    phone = Phone()
    phone.subscribe(service, daily="on")
    SiteSettings(access=access).save()
    for _ in range(2):
        queue_reminders()
        run_jobs()
    assert [message["url"] for message in phone.messages(service)] == ["/today/"] * count


@pytest.mark.parametrize(
    ("status", "tries", "stays"),
    [(410, 1, False), (302, 1, False), (503, 3, True), (None, 3, True)],
)
def test_a_service_that_refuses_fails_or_hangs(
    service, jokes, run_with_retries, status, tries, stays
):
    make_item(jokes)
    Phone().subscribe(service, daily="on")
    service.status = status
    queue_reminders()
    run_with_retries()
    assert len(service.received) == tries
    assert PushSubscription.objects.filter(failures=1).exists() == stays


def test_a_subscription_that_keeps_failing_is_dropped(service, jokes, run_with_retries):
    make_item(jokes)
    Phone().subscribe(service, daily="on")
    PushSubscription.objects.update(failures=MOST_FAILURES - 1)
    service.status = 500
    queue_reminders()
    run_with_retries()
    assert not PushSubscription.objects.exists()


def test_nothing_is_sent_to_a_private_host(server, jokes, run_jobs):
    make_item(jokes)
    Phone().subscribe(server, daily="on")
    queue_reminders()
    run_jobs()
    assert server.received == []
    assert not PushSubscription.objects.exists()


@pytest.mark.parametrize(
    "fault", [{"endpoint": "http://push.example.org/"}, {"public_key": "AAAA"}, {"secret": "é"}]
)
def test_a_subscription_that_cannot_work_is_refused(db, fault):
    assert Phone().subscribe(daily="on", **fault).status_code == 400
    assert not PushSubscription.objects.exists()


def test_the_download_holds_no_key_of_a_subscription(member):
    phone = Phone(member)
    phone.subscribe(replies="on")
    data = phone.client.get("/my-data/download/").getvalue().decode()
    stored = PushSubscription.objects.get()
    assert "pushsubscription" in data
    assert not any(each in data for each in (stored.secret, stored.endpoint, stored.session_id))
