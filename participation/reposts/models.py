from typing import Self

from django.db import models

from content.models import Item, Status
from content.search.documents import INDEXED


class Signed(models.Model):
    """What it takes to recognise a picture: see `recommend.matching.pictures.Signature`."""

    # First, so that SQLite can read them without the pixels.
    hashes = models.BinaryField()
    pixels = models.BinaryField()

    class Meta:
        abstract = True


class Picture(Signed):
    item = models.OneToOneField(Item, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return f"Signature of item {self.pk}"


class RemovedPicture(Signed):
    """A removed picture's signature. It outlives its item, to catch the picture's next upload."""

    item = models.OneToOneField(Item, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Removed picture {self.pk}"


class SuspicionQuerySet(models.QuerySet["Suspicion"]):
    def open(self) -> Self:
        # An index lists the few that are gone, where a join would read two items for each pair.
        gone = Item.objects.filter(status__in=sorted({*Status} - {*INDEXED})).values("pk")
        return self.filter(~models.Q(item__in=gone), ~models.Q(original__in=gone), dismissed=False)


class Suspicion(models.Model):
    """An item that looks like an earlier one."""

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True, related_name="suspicion")
    original = models.ForeignKey(Item, models.CASCADE, related_name="+")
    likeness = models.FloatField(null=True, help_text="0 to 1; none if a moderator paired them.")
    dismissed = models.BooleanField(default=False)

    objects = SuspicionQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Item {self.pk} may repeat item {self.original_id}"
