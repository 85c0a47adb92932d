"""What each import added, which is what it takes to undo it."""

import hashlib
import secrets

from django.db import models
from django.utils import timezone

from content.comments.models import Comment
from content.models import Item, Subject
from members.models import Member


class UndoneError(Exception):
    """The import was undone while it was running."""


def hashed(identifier: str) -> str:
    """A message's identifier, in the form in which it is stored."""
    return hashlib.sha256(identifier.encode(errors="replace")).hexdigest()[:32]


class ImportType(models.TextChoices):
    ITEMS = "items"
    VOTES = "votes"
    STARTER_PACK = "starter pack"


class UploadState(models.TextChoices):
    READING = "reading"
    READY = "ready"
    IMPORTING = "importing"
    FINISHED = "finished"
    FAILED = "failed"
    STOPPED = "stopped"


class Upload(models.Model):
    """A file that the admin brought in the browser, from its preview to its result."""

    name = models.CharField(max_length=150)
    stored_as = models.CharField(max_length=100)
    state = models.CharField(max_length=10, choices=UploadState, default=UploadState.READING)
    choices = models.JSONField(default=dict, help_text="What the admin chose in the forms.")
    report = models.JSONField(default=dict, help_text="The preview, the result or the error.")
    steps_done = models.PositiveIntegerField(default=0)
    steps = models.PositiveIntegerField(default=0)
    changed = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class Import(models.Model):
    kind = models.CharField(max_length=12, choices=ImportType)
    name = models.TextField(help_text="Of the file or folder.")
    subject = models.ForeignKey(Subject, models.CASCADE, related_name="imports")
    made_subject = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)
    upload = models.OneToOneField(Upload, models.SET_NULL, null=True, blank=True)
    is_undoing = models.BooleanField(default=False, db_default=False)

    def __str__(self) -> str:
        return f"Import {self.pk}"

    @property
    def unit(self) -> str:
        return "votes" if self.kind == ImportType.VOTES else "items"

    def continue_in(self, subject: Subject) -> None:
        """Call it before recording rows, with the subject locked. It is saved with its first."""
        if self.pk is None:
            self.subject = subject
            self.save()
        elif not Import.objects.filter(pk=self.pk, is_undoing=False).exists():
            raise UndoneError


class ImportedItem(models.Model):
    """A row of a file and its item. Duplicates are kept too, since votes may use their ids."""

    origin = models.ForeignKey(Import, models.CASCADE, related_name="items")
    item = models.ForeignKey(Item, models.CASCADE, related_name="imports")
    source_id = models.CharField(max_length=255, blank=True)
    added = models.BooleanField()

    def __str__(self) -> str:
        return f"Item {self.item_id} of import {self.origin_id}"


class ImportedMessage(models.Model):
    """A chat message that became an item or a comment. It outlives them, so that a later export
    does not bring back what was deleted.
    """

    origin = models.ForeignKey(Import, models.CASCADE, related_name="messages")
    key = models.CharField(max_length=32)
    position = models.PositiveIntegerField(default=0, help_text="Among the message's files.")
    item = models.ForeignKey(Item, models.SET_NULL, null=True, related_name="+")
    comment = models.ForeignKey(Comment, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "position"], name="message_once")]

    def __str__(self) -> str:
        return f"Message {self.key}"


def new_secret() -> str:
    return secrets.token_hex(32)


class AuthorSecret(models.Model):
    """One row, which keys the hashes of authors' identifiers, since those may be phone numbers.

    `SECRET_KEY` would not do: a site that is restored without it must still know its authors.
    """

    value = models.CharField(max_length=64, default=new_secret)

    def __str__(self) -> str:
        return "The secret of imported authors"


class ImportedAuthor(models.Model):
    """Who an author is on this site. It outlives an erased member, to keep later exports out."""

    key = models.CharField(max_length=32, unique=True)
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return str(self.member or "An erased author")


class ImportedVotes(models.Model):
    """Votes with consecutive ids. A row for each vote would double the cost of an import."""

    origin = models.ForeignKey(Import, models.CASCADE, related_name="votes")
    first_id = models.BigIntegerField()
    last_id = models.BigIntegerField()

    def __str__(self) -> str:
        return f"Votes {self.first_id} to {self.last_id}"
