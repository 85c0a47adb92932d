from collections.abc import Mapping
from typing import Any, Self

from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from content.models import TEXT_FIELDS, Item
from directory.link_urls import LONGEST_URL, bare_url
from members.models import Member
from recommend.classify import DEFAULT_METHOD, METHODS
from recommend.matching.terms import spaced_stems
from runtime import reversing
from runtime.configuration import Configuration
from runtime.languages import translated_name_fields

# Revisions
TOPICS = "topics"
FILINGS = "filings"  # Of items.
LABELS = "labels"  # Advancing it asks the worker for a training.
CLASSIFIER = "classifier"

LONGEST_NAME = 100


class Topic(models.Model):
    """Only `directory.topics`, `rearranging` and `merging` write its name and place."""

    parent = models.ForeignKey("self", models.PROTECT, null=True, related_name="children")
    lineage = models.CharField(max_length=400, default="/", help_text="Its ancestors: /1/5/")
    name = models.CharField(max_length=LONGEST_NAME)
    translations = models.JSONField(default=dict, help_text="Its other names, by language code.")
    key = models.CharField(max_length=2 * LONGEST_NAME, help_text="The name, folded.")
    keywords = models.TextField(blank=True, help_text="Each is learned as a document of its own.")
    link_count = models.IntegerField(default=0, help_text="With those of its sub-topics.")
    own_link_count = models.IntegerField(default=0)

    # How many of its documents the classifier was tried on, and got right.
    held_out = models.IntegerField(default=0)
    held_out_right = models.IntegerField(default=0)
    reviewed = models.IntegerField(default=0)
    reviewed_right = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lineage", "key"], name="topic_name_once")]

    def __str__(self) -> str:
        return str(self.translations.get(get_language(), self.name))

    def get_absolute_url(self) -> str:
        return reversing.url("directory:topic", self.pk)

    @property
    def names(self) -> list[str]:
        return [self.name, *self.translations.values()]

    @property
    def translated_names(self) -> dict[str, str]:
        """As forms, exports and the API give them: `{"french_name": "Chats"}`."""
        fields = translated_name_fields()
        return {field: self.translations.get(code, "") for code, field in fields.items()}

    @property
    def line(self) -> list[int]:
        """The ids from the top topic down to this one."""
        return [int(part) for part in self.children_lineage.strip("/").split("/")]

    @property
    def children_lineage(self) -> str:
        return f"{self.lineage}{self.pk}/"


class TopicRedirect(models.Model):
    """Left by a topic that was merged. Its target may have been merged in turn, or deleted."""

    topic_id = models.BigIntegerField(primary_key=True)
    target_id = models.BigIntegerField()

    def __str__(self) -> str:
        return f"Topic {self.topic_id} to {self.target_id}"


class FiledBy(models.IntegerChoices):
    """Who chose the topic. A lower value cannot overrule a higher; the last two are labels."""

    NOBODY = 0
    MACHINE = 1
    MEMBER = 2
    IMPORT = 3
    EDITOR = 4


class Review(models.IntegerChoices):
    """Why a document is in the editors' queue. Later reasons come first."""

    NONE = 0
    UNCHECKED = 1, _("Not checked yet")
    CHANGED = 2, _("The page has changed greatly")
    DISPUTED = 3, _("A visitor says the topic is wrong")
    SUGGESTED = 4, _("Waiting for approval")


class Document(models.Model):
    """The fields that place an item or a link in the directory."""

    topic = models.ForeignKey(Topic, models.PROTECT, null=True, related_name="+", db_index=False)
    second_topic = models.ForeignKey(Topic, models.SET_NULL, null=True, related_name="+")
    proposed_topic = models.ForeignKey(
        Topic, models.SET_NULL, null=True, related_name="+", db_index=False
    )
    filed_by = models.SmallIntegerField(choices=FiledBy, default=FiledBy.NOBODY, db_index=True)
    confidence = models.FloatField(default=0)
    review = models.SmallIntegerField(choices=Review, default=Review.UNCHECKED)
    # What it adds to its topic's accuracy, so that filing it again can take that back.
    guess = models.BigIntegerField(null=True, help_text="The classifier's, at the first review.")
    guessed_right = models.BooleanField(null=True)

    class Meta:
        abstract = True


class Filing(Document):
    item = models.OneToOneField(Item, models.CASCADE, primary_key=True)

    class Meta:
        indexes = [
            models.Index(fields=["topic"]),
            models.Index(fields=["-review", "confidence", "item"]),
        ]

    def __str__(self) -> str:
        return self.item.title

    @property
    def text(self) -> str:
        return item_text(*(getattr(self.item, name) for name in TEXT_FIELDS))


def item_text(*values: object) -> str:
    """The text that is classified. A title that repeats the opening words is left out."""
    item = Item(**dict(zip(TEXT_FIELDS, values, strict=True)))
    return item.content if item.title_opens_body else item.text


class LinkStatus(models.TextChoices):
    WAITING = "waiting", _("waiting for approval")
    LISTED = "listed", _("listed")
    HIDDEN = "hidden", _("hidden")


class LinkQuerySet(models.QuerySet["Link"]):
    def listed(self) -> Self:
        return self.filter(status=LinkStatus.LISTED)


class Link(Document):
    url = models.URLField(max_length=LONGEST_URL)
    key = models.BigIntegerField(unique=True, help_text="Equal for the spellings of one address.")
    title = models.CharField(max_length=200, blank=True)
    description = models.CharField(max_length=500, blank=True)
    stems = models.TextField(  # noqa: DJ001
        null=True, editable=False, help_text="For search. The worker fills in those that are null."
    )
    page_text = models.TextField(blank=True, help_text="What the spider last read there.")
    status = models.CharField(max_length=8, choices=LinkStatus, default=LinkStatus.LISTED)
    failures = models.SmallIntegerField(default=0, help_text="The spider's failed visits in a row.")
    checked = models.DateTimeField(null=True, blank=True, db_index=True)
    suggested_by = models.ForeignKey(
        Member, models.SET_NULL, null=True, blank=True, related_name="links"
    )
    created = models.DateTimeField(default=timezone.now)

    objects = LinkQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["topic", "status", "-confidence", "id"]),
            models.Index(fields=["-review", "confidence", "id"]),
            models.Index(
                fields=["review", "id"],
                condition=models.Q(review=Review.SUGGESTED),
                name="link_suggested",
            ),
            models.Index(fields=["id"], condition=models.Q(stems=None), name="link_unindexed"),
        ]

    def __str__(self) -> str:
        return self.title or self.bare_url

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.stems = self.find_stems()
        with transaction.atomic():
            super().save(*args, **kwargs)
            if "stems" in (kwargs.get("update_fields") or ["stems"]):
                LinkStem.store({self.pk: self.stems})

    def find_stems(self) -> str:
        return spaced_stems(f"{self.title} {self.description} {self.bare_url}")

    @property
    def bare_url(self) -> str:
        return bare_url(self.url)

    @property
    def text(self) -> str:
        return link_text(self.title, self.description, self.url, self.page_text)


class LinkStem(models.Model):
    """An inverted index of `Link.stems`, so that a search need not read every link."""

    LONGEST = 40

    link = models.ForeignKey(Link, models.CASCADE, related_name="+")
    stem = models.CharField(max_length=LONGEST, help_text="A longer one is cut.")

    class Meta:
        indexes = [models.Index(fields=["stem", "link"], name="link_stem")]

    def __str__(self) -> str:
        return self.stem

    @staticmethod
    def store(stems_by_link: Mapping[int, str]) -> None:
        LinkStem.objects.filter(link__in=stems_by_link).delete()
        LinkStem.objects.bulk_create(
            LinkStem(link_id=pk, stem=stem)
            for pk, stems in stems_by_link.items()
            for stem in {each[: LinkStem.LONGEST] for each in stems.split()}
        )


def link_text(title: str, description: str, url: str, page_text: str) -> str:
    return "\n".join(filter(None, (title, description, bare_url(url), page_text)))


class Lesson(models.Model):
    """An editor's decision since the last training. Every process replays it on its classifier."""

    revision = models.BigIntegerField(primary_key=True)
    document = models.BigIntegerField(help_text="See `directory.documents.number_of`.")

    def __str__(self) -> str:
        return f"Lesson {self.revision}"


class StoredTree(models.Model):
    """A trained classifier. The one with the highest revision is in use."""

    revision = models.BigIntegerField(primary_key=True, help_text="It holds all earlier lessons.")
    labels_revision = models.BigIntegerField()
    recipe = models.CharField(max_length=40, help_text="The settings and format that made it.")
    documents = models.IntegerField()
    applied = models.BooleanField(default=False, help_text="The worker has refiled with it.")
    created = models.DateTimeField(default=timezone.now)
    item_ids = models.BinaryField(default=b"", help_text="The items that it learned, as int64.")
    checksum = models.BigIntegerField(default=0, help_text="Of the texts and their topics.")
    checked = models.DateTimeField(default=timezone.now, help_text="The checksum held then.")
    items_revision = models.BigIntegerField(default=0, help_text="Item changes that it knows.")
    vectors_revision = models.BigIntegerField(default=0, help_text="Those that it has filed by.")

    def __str__(self) -> str:
        return f"Classifier {self.revision}"


class StoredPart(models.Model):
    """A piece of a stored tree's file, small enough that writing it does not block votes."""

    revision = models.BigIntegerField(db_index=True)
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"Part of classifier {self.revision}"


class DirectorySettings(Configuration):
    method = models.CharField(
        "classifier",
        max_length=10,
        choices=[(method, method) for method in METHODS],
        default=DEFAULT_METHOD,
        help_text="margin is the most accurate. The others are variants of naive Bayes.",
    )
    self_training = models.BooleanField(
        default=False, help_text="Also learn from unchecked documents that it is confident of."
    )

    class Meta:
        verbose_name = verbose_name_plural = "directory settings"

    def __str__(self) -> str:
        return "Directory settings"
