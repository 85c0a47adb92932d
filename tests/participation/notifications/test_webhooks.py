import json

import pytest

from participation.notifications.models import Webhook
from participation.notifications.webhooks import queue_if_due
from tests.cast import client_of, make_item, make_member, vote

ADMIN = "/admin/notifications/webhook/1/change/"
TITLE = "@everyone <!channel> *look*"


@pytest.fixture
def set_up(db, settings):
    settings.SITE_URL = "https://fun.example.org"
    admin = client_of(make_member("admin", is_staff=True, is_superuser=True))
    usual = {"service": "discord", "hour": 0, "language": "en"}
    return lambda url, **typed: admin.post(ADMIN, usual | {"url": url} | typed)


@pytest.fixture
def best(jokes):
    item = make_item(jokes, TITLE)
    vote(item, 9, 10)
    vote(make_item(jokes, "For grown-ups", mature=True), 10, 10, 10)
    return item


@pytest.mark.parametrize(
    ("name", "field", "title"),
    [
        ("discord", "content", r"\@everyone \<!channel\> \*look\*"),
        ("slack", "text", "@everyone &lt;!channel&gt; *look*"),
        ("telegram", "text", "@\N{WORD JOINER}everyone <!channel> *look*"),
    ],
)
def test_the_days_best_is_posted_once_and_stays_text(
    service, set_up, best, run_jobs, name, field, title
):
    set_up(service.url, service=name, chat_id="-100")
    for _ in range(2):
        queue_if_due(hour=20)
        run_jobs()
    [message] = [json.loads(each.body) for each in service.received]
    assert message[field].splitlines()[2:] == [title, f"https://fun.example.org/i/{best.pk}/"]
    assert message.get("chat_id") == ("-100" if name == "telegram" else None)


def test_it_waits_for_its_hour(service, set_up):
    set_up(service.url, hour=20)
    queue_if_due(hour=19)
    assert Webhook.objects.get().posted_on is None


def test_a_quiet_day_posts_nothing(service, set_up, run_jobs):
    set_up(service.url, post_now="on")
    run_jobs()
    assert service.received == []
    assert "Nothing was posted" in Webhook.objects.get().outcome


@pytest.mark.parametrize(
    ("status", "tries", "said"), [(404, 1, "refused"), (500, 3, "500"), (None, 3, "too slow")]
)
def test_the_admin_sees_why_it_failed(
    service, set_up, best, run_with_retries, caplog, status, tries, said
):
    service.status = status
    set_up(service.url)
    queue_if_due(hour=20)
    run_with_retries()
    assert len(service.received) == tries
    assert said in Webhook.objects.get().outcome
    assert "s3cret" not in caplog.text


def test_nothing_is_sent_to_a_private_host(server, set_up, best, run_jobs):
    set_up(server.url, post_now="on")
    run_jobs()
    assert server.received == []
    assert "not that of a public" in Webhook.objects.get().outcome


def test_it_cannot_be_set_up_by_halves(set_up, settings):
    assert "Telegram needs" in set_up("https://example.org/", service="telegram").text
    settings.SITE_URL = ""
    assert "Set MYFREDDY_URL" in set_up("https://example.org/").text
