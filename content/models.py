import time
from typing import Any, Self

from django.db import models, transaction
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _

from content.changes import SUBJECTS, announce
from content.media.fields import LACKS_SCREEN_COPIES, MediaFields
from content.slugs import free_slug
from members.models import Member
from recommend.matching.terms import spaced_stems
from runtime import revisions
from runtime.languages import language_choices
from runtime.reversing import url

NEUTRAL_SCORE = 5.5
EXCERPT_LENGTH = 320
# What `Item.text` and `Item.stems` are made from.
TEXT_FIELDS = ("untitled", "title", "body", "description", "picture_text", "source")
TALLY_FIELDS = (
    "histogram", "vote_count", "vote_sum", "weight_sum", "weighted_sum", "score", "tallied_at",
)  # fmt: skip


class Kind(models.TextChoices):
    TEXT = "text", _("text")
    PICTURE = "picture", _("picture")
    SOUND = "sound", _("sound")
    VIDEO = "video", _("video")


class Status(models.TextChoices):
    WAITING = "waiting", _("waiting for approval")
    PUBLISHED = "published", _("published")
    REMOVED = "removed", _("removed")
    MERGED = "merged", _("merged")


UNPUBLISHED = [status for status in Status.values if status != Status.PUBLISHED]


def text_only() -> list[str]:
    return [Kind.TEXT.value]


def empty_histogram() -> list[int]:
    return [0] * 10


class Subject(models.Model):
    name = models.CharField(max_length=80, unique=True)
    slug = models.SlugField(
        max_length=100, unique=True, allow_unicode=True, blank=True, help_text="Part of its URL."
    )
    language = models.CharField(max_length=8, choices=language_choices, default="en")
    kinds = models.JSONField(default=text_only, help_text="The kinds of item that it accepts.")
    description = models.CharField(max_length=200, blank=True)
    position = models.SmallIntegerField(default=0, help_text="Lower numbers come first.")

    class Meta:
        ordering = ("position", "id")

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.slug = self.slug or free_slug(self.name, Subject.objects.all())
        with transaction.atomic():
            super().save(*args, **kwargs)
            revisions.advance(SUBJECTS)

    def get_absolute_url(self) -> str:
        return url("voting:subject", self.slug)


class ItemQuerySet(models.QuerySet["Item"]):
    def published(self) -> Self:
        """What the public can see and play. `Item.is_published` says the same of one item."""
        playable = models.Q(kind=Kind.TEXT) | ~models.Q(media_file="")
        # Asked for one status, SQLite would prefer that index to any better one.
        return self.filter(playable).exclude(status__in=UNPUBLISHED)

    def without_redirects(self) -> Self:
        """A redirect is the empty row that a merged item leaves when it is deleted."""
        return self.exclude(status=Status.MERGED, status_before_merge=Status.REMOVED)

    def change(self, **values: Any) -> int:
        """`update`, which also keeps `stems` right and tells every process."""
        with transaction.atomic():
            ids = list(self.order_by("pk").values_list("pk", flat=True))
            count = self.update(**values)
            if values.keys() & TEXT_FIELDS:
                for item in Item.objects.filter(pk__in=ids).only(*TEXT_FIELDS):
                    item.collect_stems()
                    Item.objects.filter(pk=item.pk).update(stems=item.stems)
            announce(ids)
        return count


class Item(MediaFields):
    subject = models.ForeignKey(Subject, models.PROTECT, related_name="items", db_index=False)
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.TEXT)
    title = models.CharField(max_length=200)
    untitled = models.BooleanField(
        default=False,
        db_default=False,
        help_text="It came without a title, so the site chooses one.",
    )
    body = models.TextField(blank=True)
    description = models.TextField(blank=True, help_text="Alt text, for those who cannot see it.")
    picture_text = models.TextField(
        blank=True, default="", db_default="", help_text="The words read in its picture or video."
    )
    source = models.CharField(max_length=200, blank=True, help_text="Its source or author.")
    mature = models.BooleanField(default=False)
    status = models.CharField(max_length=10, choices=Status, default=Status.PUBLISHED)
    uploader = models.ForeignKey(
        Member, models.PROTECT, null=True, blank=True, related_name="items"
    )
    merged_into = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="merged_items"
    )
    caption_of = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        editable=False,
        related_name="captions",
        help_text="The picture that its caption was drawn on.",
    )
    status_before_merge = models.CharField(
        max_length=10,
        choices=Status,
        default=Status.WAITING,
        db_default=Status.WAITING,
        editable=False,
        help_text="What a merged item returns to. Removed, if it was deleted and only redirects.",
    )
    created = models.DateTimeField(
        default=timezone.now, db_index=True, help_text="When it was first posted, also elsewhere."
    )
    arrived = models.FloatField(
        default=time.time,
        db_default=0,
        editable=False,
        help_text="When it was added here or first approved, in seconds since 1970.",
    )
    comment_count = models.PositiveIntegerField(
        default=0, db_default=0, editable=False, help_text="Published ones, over its merged items."
    )
    reactions = models.PositiveIntegerField(
        default=0, db_default=0, help_text="In the chat that it was imported from. Not votes."
    )
    source_id = models.CharField(
        max_length=255, blank=True, help_text="The id that it was imported with."
    )
    fingerprint = models.CharField(max_length=64, blank=True, help_text="Of title and content.")
    stems = models.TextField(blank=True, help_text="Of its text and source, for muting.")

    # Only the voting app writes the tally. Weights are in thousandths of a vote.
    histogram = models.JSONField(default=empty_histogram)
    vote_count = models.IntegerField(default=0)
    vote_sum = models.BigIntegerField(default=0)
    weight_sum = models.BigIntegerField(default=0)
    weighted_sum = models.BigIntegerField(default=0)
    score = models.FloatField(default=NEUTRAL_SCORE)
    tallied_at = models.FloatField(default=0, db_index=True, help_text="Seconds since 1970")

    objects = ItemQuerySet.as_manager()

    # Set by `content.display`.
    uploader_name: str | None = None

    class Meta:
        indexes = [
            models.Index(fields=["subject", "fingerprint"]),
            models.Index(fields=["status", "id"]),
            models.Index(fields=["id"], condition=LACKS_SCREEN_COPIES, name="item_lacks_copies"),
            # Counting the unread pictures then needs none of the items' long rows.
            models.Index(
                fields=["kind", "media_file"], condition=~models.Q(media_file=""), name="item_media"
            ),
        ]

    def __str__(self) -> str:
        return self.title

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self.title and self.kind != Kind.TEXT:
            self.untitled, self.title = True, self.default_title
        self.collect_stems()
        if not self._state.adding:
            # The counts in memory are stale as soon as anyone votes or comments.
            everything = [field.name for field in self._meta.concrete_fields[1:]]
            asked = kwargs.get("update_fields") or everything
            kwargs["update_fields"] = {*asked, "stems"} - {*TALLY_FIELDS, "comment_count"}
        with transaction.atomic():
            super().save(*args, **kwargs)
            announce([self.pk])

    def get_absolute_url(self) -> str:
        return url("voting:item", self.pk)

    @property
    def default_title(self) -> str:
        """Such as "Picture", in its subject's language."""
        with translation.override(self.subject.language):
            return str(Kind(self.kind).label).capitalize()

    @property
    def own_title(self) -> str:
        """Empty if the site chose the title."""
        return "" if self.untitled else self.title

    @property
    def content(self) -> str:
        """All that it says under its title, including the words in its picture."""
        return "\n".join(filter(None, (self.body, self.description, self.picture_text)))

    @property
    def text(self) -> str:
        """What muting, search, filing and the taste models read."""
        return "\n".join(filter(None, (self.own_title, self.content)))

    @property
    def alt_text(self) -> str:
        return self.description or self.picture_text

    @property
    def excerpt(self) -> str:
        return self.body[:EXCERPT_LENGTH] + "…" * (len(self.body) > EXCERPT_LENGTH)

    @property
    def title_opens_body(self) -> bool:
        """Whether the title is just the body's first words, so that pages need not show it."""
        return " ".join(self.body[:300].split()).startswith(self.title.removesuffix("…"))

    @property
    def average(self) -> float | None:
        return self.vote_sum / self.vote_count if self.vote_count else None

    @property
    def is_published(self) -> bool:
        return self.status == Status.PUBLISHED and (self.kind == Kind.TEXT or bool(self.media_file))

    def collect_stems(self) -> None:
        """Fill in `stems`. `save` does this; call it yourself before `bulk_create`."""
        self.stems = spaced_stems(f"{self.text}\n{self.source}")
