"""Run inside a real site's process, through `ask`."""

import hashlib
import io
import json
import os
import signal
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import Group, Permission
from django.core.files.storage import default_storage

from content.media.fields import FOLDER
from content.models import Item
from content.search.models import Snapshot
from members.models import SiteSettings
from myfreddy.backups.restoring import restore_backup
from participation.posting.drafts import Draft
from participation.posting.submissions import post, prepare
from tests.cast import make_item, make_member, make_subject, make_visitor, vote
from tests.myfreddy.traffic import JOKES, noise
from voting.amending import recount
from voting.deleting import delete_items
from voting.models import Vote
from voting.taste.models import Training

REMARKS = "language,condition,face,text\nen,vote_10,starstruck,Ten!\n"
AWKWARD = "Ο Τοτός 🍊 said:\t'\\N' \"%s\"\r\n\\.\n\\x41"


def ask(site, function, *arguments):
    call = f"inside.{function.__name__}(*{arguments!r})"
    code = f"import json; from tests.myfreddy import inside; print(json.dumps({call}))"
    return json.loads(site.run("shell", "-v0", "-c", code).stdout)


def furnish():
    subject = make_subject("Jokes", kinds=["text", "picture", "sound"])
    jokes = [make_item(subject) for _ in JOKES]
    vote(jokes[0], 3, 9)
    make_item(subject, "", AWKWARD)
    make_visitor(choices={"muted": [AWKWARD], "none": None})
    member = make_member("member", approvals=10)
    member.groups.add(Group.objects.create(name="Friends"))
    member.user_permissions.add(Permission.objects.last())
    for number in range(2):
        post(prepare(Draft(title=f"Noise {number}", file=io.BytesIO(noise()))), subject, member)
    delete_items([make_item(subject).pk])
    Snapshot.objects.create(revision=0)
    SiteSettings(name="Ανέκδοτα").save()
    (settings.DATA_FOLDER / "remarks").mkdir()
    (settings.DATA_FOLDER / "remarks" / "ours.csv").write_text(REMARKS)


def everything():
    """Every row as the ORM reads it, and every file."""
    rows = {
        model._meta.label: [
            json.dumps(row, sort_keys=True, default=_spelled)
            for row in sorted(
                model._base_manager.values(), key=lambda row: row[model._meta.pk.attname]
            )
        ]
        for model in apps.get_models(include_auto_created=True)
        if model._meta.label != "myfreddy.CacheEntry"
    }
    remarks = {path.name: path.read_text() for path in settings.DATA_FOLDER.glob("remarks/*")}
    return {"rows": rows, "files": _files(), "remarks": remarks}


def new_item_id():
    return make_item(Item.objects.first().subject).pk


def audit():
    return {
        "miscounted": recount(list(Item.objects.values_list("pk", flat=True))),
        "votes": list(Vote.objects.values_list("visitor__key", "item", "value")),
        "titles": list(Item.objects.published().values_list("title", flat=True)),
        "files": _files(),
        "trained": Training.objects.filter(published=True).exists(),
    }


def die_while_restoring(archive):
    def progress(steps, label):
        for step in steps:
            yield step
            if label == "Uploads":
                os.truncate(default_storage.path(FOLDER + step), 10)
                os.kill(os.getpid(), signal.SIGKILL)

    restore_backup(Path(archive), progress)


def _files():
    names = [name for item in Item.objects.all() for name in item.stored_files]
    return {name: _digest(name) for name in names}


def _digest(name):
    with default_storage.open(FOLDER + name) as file:
        return hashlib.sha256(file.read()).hexdigest()


def _spelled(value):
    return value.hex() if isinstance(value, bytes | memoryview) else str(value)
