"""Makes the other files in this folder, with the code of release 0.1.0.

Run it from a checkout of that release: PYTHONPATH=. .venv/bin/python PATH/TO/make.py
"""

import hashlib
import inspect
import io
import json
import os
import random
import re
import tempfile
from datetime import UTC, datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import django

HERE = Path(__file__).resolve().parent
SCRATCH = tempfile.TemporaryDirectory()
DATA = Path(SCRATCH.name, "site")
DATA.mkdir()
(DATA / "secret-key").write_text("the-public-key-of-a-test-fixture-and-of-no-real-site")
os.environ.pop("DATABASE_URL", None)
os.environ.update(DJANGO_SETTINGS_MODULE="myfreddy.settings", MYFREDDY_DATA=str(DATA))
django.setup()

# ruff: noqa: E402, I001
from django.apps import apps
from django.conf import settings
from django.contrib.admin.models import ADDITION, LogEntry
from django.contrib.auth.models import Group, Permission
from django.core.management import call_command, get_commands, load_command_class
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.test import Client
from allauth.account.models import EmailConfirmation

from community.accounts.erasure import shut_out
from community.accounts.favourites import set_favourite
from community.accounts.jobs import erase
from community.imports.models import Import
from community.moderation.banning import ban
from community.moderation.bursts import note_bursts
from community.moderation.decisions import remove
from community.moderation.models import Report
from community.posting.jobs import check_converted
from community.posting.models import UploadLimits
from community.posting.submissions import Draft, post, prepare
from community.reposts.check import flag_reposts
from community.reposts.merging import merge
from content.comments.writing import add_comment
from content.media.storage import discard
from content.models import Item, Kind, Subject
from content.search.models import StopDictionary
from directory import merging
from directory.addresses import address_key
from directory.filing import settle
from directory.links.models import CrawlSettings, Find, Trouble
from directory.listing import NewLink, suggest_link
from directory.models import DirectorySettings, Filing
from directory.topics import topic_at
from members.jobs import deliver
from members.models import Session, SiteSettings
from members.visitors import change_preferences, store, visitor_of, visitor_with_token
from myfreddy.backups.models import BackupSchedule
from myfreddy.preparation import migrate
from runtime import heartbeats, mirrors
from runtime.commands import SiteCommand
from runtime.models import Heartbeat, QueuedJob
from runtime.worker import Worker
from tests.cast import PASSWORD, make_item, make_member, make_subject, make_visitor
from tests.content.media.samples import animation, saved, sound, video
from tests.drawings import drawing
from tests.members.actions import with_confirmed_address
from voting.ballot import cast
from voting.experiments.jobs import discard_observations
from voting.experiments.models import Experiment
from voting.experiments.observing import observe
from voting.experiments.running import start, stop
from voting.taste import game
from voting.taste.models import TasteSettings

JOKES = """id,title,body,topic
1,The review,The cat left a review of the sofa: two claws up.,Animals/Cats
2,Nine lives,My cat has nine lives and sleeps through all of them.,Animals/Cats
3,The box,I bought the cat a bed and she thanked me for the box.,Animals/Cats
4,Fetch,My dog brings back the stick only to complain about the throw.,Animals/Dogs
5,The guard,Our dog guards the house from leaves.,Animals/Dogs
6,Walkies,The dog takes me out twice a day and I have learned to sit.,Animals/Dogs
7,The meeting,The meeting about fewer meetings has been made weekly.,Work
8,The printer,The office printer works from home on Fridays.,Work
9,Overtime,My boss gave me a window so that I can watch the weekend.,Work
10,Ο Τοτός,Ο Τοτός άργησε στο σχολείο γιατί η πινακίδα έλεγε «αργά».,School
"""
REMARKS = "language,condition,face,text\nen,vote_10,starstruck,Ten!\n"
chance = random.Random(1)


def command(name, text, *options):
    table = Path(SCRATCH.name, "table.csv")
    table.write_text(text, encoding="utf-8")
    call_command(name, table, *options)


def upload(member, title, content, **options):
    draft = Draft(title=title, description=f"{title}, at rest.", file=io.BytesIO(content))
    return post(prepare(draft, **options), Subject.objects.get(name="Oddments"), member).item


def configure():
    SiteSettings(name="Η παρέα", contact="The kitchen table").save()
    UploadLimits(uploads_per_day=50).save()
    StopDictionary(text="the a of and").save()
    CrawlSettings(depth=1).save()
    DirectorySettings().save()
    TasteSettings(collection_size=30).save()
    BackupSchedule(hours=12, keep=3).save()
    (DATA / "remarks").mkdir()
    (DATA / "remarks" / "ours.csv").write_text(REMARKS)


def fill():
    """Returns what the tests need to know about the site."""
    command("import_items", JOKES, "--subject", "Jokes")
    votes = [f"v{v},{i},{chance.randint(1, 10)}" for v in range(12) for i in range(1, 11)]
    command("import_votes", "\n".join(["user,item,rating", *votes]), "--subject", "Jokes")
    jokes, first = Subject.objects.get(), list(Item.objects.order_by("pk"))
    make_subject("Oddments", kinds=Kind.values)

    admin = make_member("admin", is_moderator=True, is_staff=True, is_superuser=True)
    member = make_member("Μαρία", approvals=10)
    member.email = "maria@example.com"
    member.save()
    with_confirmed_address(member)
    EmailConfirmation.create(member.emailaddress_set.get())
    friends, permission = Group.objects.create(name="Friends"), Permission.objects.first()
    friends.permissions.add(permission)
    member.groups.add(friends)
    member.user_permissions.add(permission)
    LogEntry.objects.log_actions(admin.pk, Subject.objects.all(), ADDITION)

    own = post(prepare(Draft(title="My diet", body="I gave up seconds.")), jokes, member).item
    uploads = [
        upload(member, "A drawing", saved(drawing(1), "PNG")),
        upload(member, "Traffic lights", animation()),
        upload(member, "A hum", sound(seconds=0.3), convert_now=True),
        upload(member, "A flag", video(frames=3), convert_now=True),
    ]
    remove(upload(member, "A rude drawing", saved(drawing(2), "PNG")), admin, "offensive")
    make_item(jokes, "After dark", "Two socks shared a dryer.", mature=True)
    post(prepare(Draft(body="I am new here, and so is this joke.")), jokes, make_member("newcomer"))

    add_comment(own, admin, "I gave up thirds.")
    remove(add_comment(own, member, "Buy my diet book!"), admin, "spam")
    Report.objects.create(visitor=make_visitor(), item=own, reason="stolen", note="It is my diet.")
    spammer = make_member("spammer", approvals=10)
    post(prepare(Draft(title="Cheap pills", body="Buy them by the kilo.")), jokes, spammer)
    ban(spammer, admin, "Adverts, daily")

    repost, suspect = (make_item(jokes, f"{old.title} again", old.body) for old in first[:2])
    flag_reposts([repost.pk, suspect.pk])
    cast(make_visitor(), repost, 9)
    merge(repost.pk, first[0].pk, admin)
    for _ in range(12):
        cast(make_visitor(), first[8], 10, network=1)
    note_bursts()

    cats = topic_at("Animals/Cats")
    link = suggest_link(admin, NewLink("https://example.com/cats", "Cats in boxes", "", cats.pk))
    Trouble.objects.create(link=link, reason="no answer")
    found = "https://example.com/kittens"
    Find.objects.create(key=address_key(found), address=found, depth=1)

    experiment = Experiment.objects.create(name="Does curiosity pay?")
    for strategy in ("random", "curious"):
        experiment.arms.create(strategy=strategy)
    start(experiment)
    mirrors.forget_all()
    for visitor in [make_visitor() for _ in range(8)]:
        for item in chance.sample(first, 2):
            observe(visitor, item, 6)
            cast(visitor, item, 6)

    cookies = {"visitor": browse(None, first[2:5]), "member": browse(member, first[5:8])}
    guest = visitor_with_token(cookies["visitor"]["visitor"])
    set_favourite(guest, uploads[0].pk, saved=True)
    change_preferences(guest, theme="dark", muted_words=["pills"])
    set_favourite(store(visitor_of(member)), first[0].pk, saved=True)

    call_command("retrain")
    worker = Worker()
    BackupSchedule.objects.update(last_try=datetime.now(UTC))
    worker.schedule_periodic_jobs()
    worker.drain()
    mirrors.forget_all()
    game.record(guest, first[2], 8, game.unseal(guest, first[2]))
    settle(Filing.objects.get(item=own), topic_at("Work"), admin)

    # What follows waits for the worker.
    stop(experiment)
    unconverted = upload(member, "An old film", video("mpeg4", "mov", frames=3, sound_codec=None))
    assert unconverted.is_converting
    check_converted.later(uploads[3].pk)
    leaver = make_member("leaver")
    leaving = store(visitor_of(leaver))
    cast(leaving, first[0], 2)
    erase.later(leaving.pk, leaver.pk)
    shut_out(leaving.pk, leaver.pk)
    deliver.later("maria@example.com", "A letter", "It waited through an upgrade.", "")
    merged_topic = topic_at("School")
    merging.merge.later(merged_topic.pk, topic_at("Work").pk, admin.pk)
    discard_observations.later(99)
    discard(["0" * 32 + ".webp"])
    return {
        "cookies": cookies,
        "member": {"name": member.username, "password": PASSWORD},
        "uploads": [item.pk for item in uploads],
        "commented": own.pk,
        "merge": {"repost": repost.pk, "kept": first[0].pk},
        "unconverted": unconverted.pk,
        "merged_topic": merged_topic.pk,
    }


def browse(member, items):
    """Votes through the pages, and returns the browser's cookies."""
    client = Client(headers={"host": "localhost"})
    if member:
        client.post("/accounts/login/", {"login": member.username, "password": PASSWORD})
    client.get("/s/jokes/")
    for item in items:
        assert client.post(f"/i/{item.pk}/vote/", {"value": 8}, follow=True).status_code == 200
    return {name: cookie.value for name, cookie in client.cookies.items() if cookie.value}


def freeze():
    """Nothing may depend on the day or on the machine."""
    QueuedJob.objects.update(due_at=0)
    Import.objects.update(name="table.csv")
    Session.objects.update(expire_date=datetime(2200, 1, 1, tzinfo=UTC))
    BackupSchedule.objects.update(last_try=None)
    Heartbeat.objects.create(worker="host", key_fingerprint=heartbeats.key_fingerprint(), time=0)
    models = apps.get_models(include_auto_created=True)
    empty = [model._meta.label for model in models if not model._base_manager.exists()]
    assert not empty, empty


def migrations():
    digests = {}
    for (app, name), migration in sorted(MigrationLoader(None).disk_migrations.items()):
        if not migration.__module__.startswith(("django.", "allauth.")):
            source = inspect.getsource(inspect.getmodule(migration))
            digests[f"{app}.{name}"] = hashlib.sha256(source.encode()).hexdigest()
    return digests


def interface():
    """What the manual tells users to type."""
    commands = {name: load_command_class(app, name) for name, app in get_commands().items()}
    schema = Client(headers={"host": "localhost"}).get("/api/openapi.json").json()
    return {
        "commands": {
            name: sorted(set(re.findall(r"--[a-z-]+", own.create_parser("", name).format_usage())))
            for name, own in sorted(commands.items())
            if isinstance(own, SiteCommand) and name != "translate"
        },
        "variables": sorted(
            set(re.findall(r"`(MYFREDDY_\w+)`", Path("docs/running.md").read_text("utf-8")))
        ),
        "api": {
            path: {method: methods[method]["operationId"] for method in sorted(methods)}
            for path, methods in schema["paths"].items()
        },
    }


def examples():
    """The one in moderating.md is a part of the site's source, shown to its developers."""
    return {
        page.name: code
        for page in sorted(Path("docs").glob("*.md"))
        for code in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
        if page.name != "moderating.md"
    }


def write_json(name, value):
    (HERE / name).write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", "utf-8")


settings.STORAGES["staticfiles"] = {
    "BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"
}
settings.STATIC_ROOT.mkdir()
migrate()
configure()
write_json("site.json", fill())
write_json("migrations.json", migrations())
write_json("manual.json", interface() | {"examples": examples()})
freeze()
(HERE / "backup.zip").unlink(missing_ok=True)
call_command("backup", HERE / "backup.zip")
connection.cursor().execute("VACUUM")
connection.close()
with ZipFile(HERE / "data-folder.zip", "w", ZIP_DEFLATED, compresslevel=9) as archive:
    for path in sorted(DATA.rglob("*")):
        if path.is_file() and path.suffix != ".lock":
            archive.write(path, path.relative_to(DATA))
