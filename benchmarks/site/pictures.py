"""Runs inside the benchmark's site: turns most of its items into pictures that have been read.

They share the files of a few real memes, since making each one's copies would take hours.
"""

from itertools import cycle
from random import Random

from django.db import transaction
from django.db.models import F

from content.changes import announce
from content.media import screen_copies
from content.media.fields import SERVED_FIELDS
from content.models import Item, Kind, Subject
from content.reading.models import Reading

PICTURE_SHARE = 0.7


@transaction.atomic
def illustrate() -> None:
    while screen_copies.backlog().exists():
        screen_copies.add_to_batch()
    memes = Item.objects.filter(kind=Kind.PICTURE).values(*SERVED_FIELDS, "width", "height")
    ids = list(Item.objects.filter(kind=Kind.TEXT).order_by("pk").values_list("pk", flat=True))
    chosen = Random(0).sample(ids, int(PICTURE_SHARE * len(ids)))
    for files, pk in zip(cycle(list(memes)), chosen):
        Item.objects.filter(pk=pk).update(
            kind=Kind.PICTURE, picture_text=F("body"), body="", **files
        )
    pictures = Item.objects.filter(kind=Kind.PICTURE).values_list("pk", "picture_text")
    Reading.objects.bulk_create(
        Reading(item_id=pk, text=text, checked=True) for pk, text in pictures
    )
    announce(chosen)
    for subject in Subject.objects.all():
        subject.kinds = [Kind.TEXT, Kind.PICTURE]
        subject.save()
