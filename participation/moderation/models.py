import math
from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from content.comments.models import Comment
from content.merges import family
from content.models import Item, Status
from directory.models import Link
from members.models import Member, Visitor


class Reason(models.TextChoices):
    """Why a post is reported or removed. A code is stored, so that it can be translated."""

    OFFENSIVE = "offensive", _("Hateful or hurtful")
    SPAM = "spam", _("Spam or an advert")
    STOLEN = "stolen", _("Shared without permission")
    BROKEN = "broken", _("Broken or unreadable")
    MATURE = "mature", _("For grown-ups, but not marked")
    OTHER = "other", _("Something else")


class ActionQuerySet(models.QuerySet["Action"]):
    def standing(self) -> Self:
        return self.filter(undone=None)


class Action(models.Model):
    """An entry in the log: one thing that a moderator did, with what it takes to undo it."""

    verb = models.CharField(max_length=40)
    moderator = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="actions")
    item = models.ForeignKey(Item, models.SET_NULL, null=True, related_name="actions")
    comment = models.ForeignKey(Comment, models.SET_NULL, null=True, related_name="actions")
    link = models.ForeignKey(Link, models.SET_NULL, null=True, related_name="actions")
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="actions_on")
    reason = models.TextField(blank=True, help_text="A `Reason`, or the moderator's own words.")
    details = models.JSONField(default=dict)
    created = models.DateTimeField(default=timezone.now)
    undone = models.DateTimeField(null=True)
    undone_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="undoings")
    part_of = models.ForeignKey(
        "self", models.CASCADE, null=True, related_name="parts", help_text="The ban that caused it."
    )

    objects = ActionQuerySet.as_manager()

    # The columns that a list needs to name the contribution.
    NAMING = ("item__title", "comment__text", "link__title", "link__url")

    def __str__(self) -> str:
        return self.verb

    @property
    def contribution(self) -> Item | Comment | Link | None:
        """None once its author has deleted it: the log keeps no copy of their words."""
        return self.item or self.comment or self.link

    @property
    def is_about_a_post(self) -> bool:
        return not self.verb.endswith(("ban", "_pairs", "_topic", "_topics"))

    @property
    def reason_in_words(self) -> str:
        return str(dict(Reason.choices).get(self.reason, self.reason))


class ReportQuerySet(models.QuerySet["Report"]):
    def open(self) -> Self:
        """Those on a merged item stay open, and count against the item that was kept."""
        on_show = models.Q(item__status__in=[Status.PUBLISHED, Status.MERGED]) | models.Q(
            comment__status=Status.PUBLISHED
        )
        return self.filter(on_show, settled_by=None)

    def about(self, contribution: Item | Comment | Link) -> Self:
        if isinstance(contribution, Item):
            return self.filter(item__in=family(contribution.pk))
        return (
            self.filter(comment=contribution) if isinstance(contribution, Comment) else self.none()
        )


class Report(models.Model):
    """A visitor's complaint about an item or a comment. Nobody is told who made it."""

    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="reports", db_index=False)
    item = models.ForeignKey(Item, models.CASCADE, null=True, related_name="reports")
    comment = models.ForeignKey(Comment, models.CASCADE, null=True, related_name="reports")
    reason = models.CharField(max_length=10, choices=Reason)
    note = models.TextField(blank=True)
    quote = models.TextField(
        blank=True, default="", db_default="", help_text="The words as they were when reported."
    )
    created = models.DateTimeField(default=timezone.now)
    settled_by = models.ForeignKey(Action, models.SET_NULL, null=True, related_name="reports")

    objects = ReportQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["visitor", "item"], name="one_report_per_item"),
            models.UniqueConstraint(fields=["visitor", "comment"], name="one_report_per_comment"),
        ]

    def __str__(self) -> str:
        return self.get_reason_display()


class Burst(models.Model):
    """Votes on one item that look like an organised attempt to raise or lower its score."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="bursts")
    upwards = models.BooleanField()
    vote_ids = models.JSONField(default=list)
    size = models.IntegerField()
    networks = models.IntegerField(help_text="How many the votes came from.")
    started = models.DateTimeField()
    ended = models.DateTimeField()
    others_average = models.FloatField(null=True, help_text="Of the item's other votes.")
    settled_by = models.ForeignKey(Action, models.SET_NULL, null=True, related_name="bursts")

    def __str__(self) -> str:
        return f"{self.size} votes on item {self.item_id}"

    @property
    def minutes(self) -> int:
        return math.ceil((self.ended - self.started).total_seconds() / 60)
