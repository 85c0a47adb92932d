"""What each import added, which is what it takes to undo it."""

from django.db import models
from django.utils import timezone

from content.models import Item, Subject


class Import(models.Model):
    class Kind(models.TextChoices):
        ITEMS = "items"
        VOTES = "votes"
        STARTER_PACK = "starter pack"

    kind = models.CharField(max_length=12, choices=Kind)
    name = models.TextField(help_text="Of the file or folder.")
    subject = models.ForeignKey(Subject, models.CASCADE, related_name="imports")
    made_subject = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Import {self.pk}"

    @property
    def unit(self) -> str:
        return "votes" if self.kind == self.Kind.VOTES else "items"


class ImportedItem(models.Model):
    """A row of a file and its item. Duplicates are kept too, since votes may use their ids."""

    origin = models.ForeignKey(Import, models.CASCADE, related_name="items")
    item = models.ForeignKey(Item, models.CASCADE, related_name="imports")
    source_id = models.CharField(max_length=255, blank=True)
    added = models.BooleanField()

    def __str__(self) -> str:
        return f"Item {self.item_id} of import {self.origin_id}"


class ImportedVotes(models.Model):
    """Votes with consecutive ids. A row for each vote would double the cost of an import."""

    origin = models.ForeignKey(Import, models.CASCADE, related_name="votes")
    first_id = models.BigIntegerField()
    last_id = models.BigIntegerField()

    def __str__(self) -> str:
        return f"Votes {self.first_id} to {self.last_id}"
