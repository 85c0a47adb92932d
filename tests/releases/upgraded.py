"""Checks that run inside the process of a site that was made by 0.1.0."""

import json

from django.conf import settings
from django.core import mail
from django.test import Client

from content.models import Item
from directory.models import Topic
from members.models import Member
from participation.moderation import log
from participation.moderation.models import Action
from runtime.jobs import registry
from runtime.models import QueuedJob
from runtime.worker import Worker
from tests.releases.released import SITE
from voting.amending import recount
from voting.experiments.models import Experiment


def check_everything():
    settings.ALLOWED_HOSTS = ["testserver"]
    settings.EMAIL_BACKEND = "django.core.mail.backends.locmem.EmailBackend"
    settings.STORAGES["staticfiles"] = {
        "BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"
    }
    settings.STATIC_ROOT.mkdir(exist_ok=True)
    check_pages()  # With the models and the index that the release stored.
    check_cookies_and_passwords()
    check_jobs()
    check_pages()
    check_undoing()
    assert recount(list(Item.objects.values_list("pk", flat=True))) == []


def check_pages():
    client = Client()
    assert "Η παρέα" in page(client, "/")
    assert "I gave up thirds" in page(client, f"/i/{SITE['commented']}/comments/")
    assert "Ο Τοτός" in str(api(client, "search?q=totos"))
    assert "Cats" in str(api(client, "topics"))
    merged = client.get(f"/i/{SITE['merge']['repost']}/")
    assert merged["Location"] == f"/i/{SITE['merge']['kept']}/"
    for item in Item.objects.filter(pk__in=SITE["uploads"]):
        assert item.media_file in page(client, f"/i/{item.pk}/")
        assert client.get(f"/media/{item.media_file}").getvalue()
    admin = signed_in("admin")
    assert "I am new here" in page(admin, "/moderation/")
    assert "Adverts, daily" in page(admin, "/moderation/log/")


def check_cookies_and_passwords():
    visitor, member = (with_cookies(SITE["cookies"][who]) for who in ("visitor", "member"))
    assert api(visitor, "votes")["count"] == api(member, "votes")["count"] == 3
    assert "A drawing" in page(visitor, "/favourites/")
    assert api(visitor, "recommendations?subject=jokes")["results"]
    assert "maria@example.com" in page(member, "/my-data/download/")
    token = SITE["cookies"]["visitor"]["csrftoken"]
    vote = visitor.post("/i/1/vote/", {"value": 4, "csrfmiddlewaretoken": token}, follow=True)
    assert vote.status_code == 200
    assert api(visitor, "votes")["count"] == 4
    assert api(signed_in(SITE["member"]["name"]), "votes")["count"] == 3
    assert "_auth_user_id" not in signed_in("spammer").session


def check_jobs():
    worker = Worker()
    for queued in QueuedJob.objects.all():
        assert queued.name in registry, f"{queued.name} needs `rename_jobs` in a migration"
        assert queued.key == registry[queued.name].key(json.dumps(queued.arguments))
    worker.drain()
    assert not QueuedJob.objects.filter(due_at=0).exists()
    assert Item.objects.get(pk=SITE["unconverted"]).media_file.endswith(".mp4")
    assert not Member.objects.filter(username="leaver").exists()
    assert not Topic.objects.filter(pk=SITE["merged_topic"]).exists()
    assert Experiment.objects.get().measured
    assert "It waited through an upgrade." in [letter.body for letter in mail.outbox]


def check_undoing():
    admin, repost = Member.objects.get(username="admin"), SITE["merge"]["repost"]
    for action in Action.objects.standing().order_by("-pk"):
        if log.verbs()[action.verb].can_be_undone:
            log.undo(action.pk, admin)
    assert Item.objects.published().get(pk=repost).vote_sum == 9
    assert Member.objects.get(username="spammer").is_active
    assert Topic.objects.filter(pk=SITE["merged_topic"]).exists()


def with_cookies(cookies):
    client = Client(enforce_csrf_checks=True)
    client.cookies.load(cookies)
    return client


def signed_in(name):
    client = Client()
    client.post("/accounts/login/", {"login": name, "password": SITE["member"]["password"]})
    return client


def page(client, url):
    response = client.get(url)
    assert response.status_code == 200, (url, response.status_code)
    return response.getvalue().decode()


def api(client, path):
    return json.loads(page(client, f"/api/{path}"))
