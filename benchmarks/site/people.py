"""Runs inside the benchmark's site: adds its members, and prints the cookies of those it times."""

import json

import numpy as np
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import F

from content.models import Item, Status
from members.models import Member, Visitor
from members.visitors import new_token, store, visitor_of, visitor_with_token
from myfreddy.backups.models import BackupSchedule
from tests.cast import client_of, make_member
from voting import ballot
from voting.models import Vote
from voting.weighing import weigh_visitors

VETERAN_VOTES = 5000


def furnish() -> None:
    random = np.random.default_rng(0)
    ids = np.array(Item.objects.values_list("pk", flat=True))
    locked = make_password(None)
    with transaction.atomic():
        uploaders = [
            Member.objects.create(username=f"uploader{number}", password=locked, approvals=9)
            for number in range(len(ids) // 30)
        ]
        uploads = np.array_split(random.permutation(ids)[: len(ids) // 2], len(uploaders) + 10)
        member = make_member("member", approvals=9)
        for uploader, some in zip([member] * 10 + uploaders, uploads, strict=True):
            Item.objects.filter(pk__in=some.tolist()).change(uploader=uploader)
        Item.objects.filter(pk__in=uploads[-1].tolist()).change(status=Status.WAITING)

    token = new_token()
    _vote(store(visitor_with_token(token)), min(VETERAN_VOTES, len(ids) // 2), random)
    _vote(store(visitor_of(member)), 100, random)
    admin = make_member("admin", is_staff=True, is_superuser=True)
    weigh_visitors()
    BackupSchedule(hours=0).save()
    sessions = {
        person.username: {"sessionid": client_of(person).cookies["sessionid"].value}
        for person in (member, admin)
    }
    print(json.dumps({"newcomer": {}, "veteran": {"visitor": token}} | sessions))


@transaction.atomic
def _vote(visitor: Visitor, count: int, random: np.random.Generator) -> None:
    items = list(Item.objects.published().exclude(uploader__username="member"))
    for position in random.permutation(len(items))[:count]:
        item = items[position]
        ballot.cast(visitor, item, int(np.clip(random.normal(item.score, 2), 1, 10)))
    Vote.objects.filter(visitor=visitor).update(time=F("time") - 30 * (count - F("revision")))
