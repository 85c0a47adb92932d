from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from content.comments.models import Comment
from content.models import Item, Status
from members.models import Member
from participation.challenges.models import Reply
from participation.moderation.models import Action


class Reason(models.TextChoices):
    DECISION = "decision"
    OWN_ITEM = "own_item"
    REPLY = "reply"
    MENTION = "mention"
    THREAD = "thread"
    HIT = "hit"
    CHALLENGE = "challenge"


HEADLINES = {
    Reason.OWN_ITEM: _("%(name)s commented on your item."),
    Reason.REPLY: _("%(name)s replied to you."),
    Reason.MENTION: _("%(name)s mentioned you."),
    Reason.THREAD: _("%(name)s wrote in a thread that you joined."),
    Reason.HIT: _("Your item is a hit: it has reached %(votes)s votes, and they love it."),
    Reason.CHALLENGE: _("%(name)s answered your challenge."),
}


class NoticeQuerySet(models.QuerySet["Notice"]):
    def current(self) -> Self:
        """Without those about a comment or an item that the public cannot see now.

        Those keep their rows, so that nobody is told again when it comes back.
        """
        in_open_thread = models.Q(comment__item__status=Status.PUBLISHED) | models.Q(
            comment__item__merged_into__status__in=[Status.PUBLISHED, Status.MERGED]
        )
        return self.filter(
            models.Q(comment=None) | in_open_thread & models.Q(comment__status=Status.PUBLISHED),
            models.Q(item=None) | models.Q(item__status=Status.PUBLISHED),
            models.Q(answer=None) | models.Q(answer__in=Reply.objects.shown()),
        )


class Notice(models.Model):
    """Points at what it is about. It copies no words, so erasing that leaves none."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="notices", db_index=False)
    reason = models.CharField(max_length=12, choices=Reason, default=Reason.DECISION)
    comment = models.ForeignKey(
        Comment, models.CASCADE, null=True, related_name="+", db_index=False
    )
    action = models.OneToOneField(Action, models.CASCADE, null=True, related_name="+")
    item = models.OneToOneField(Item, models.CASCADE, null=True, related_name="+")
    answer = models.OneToOneField(Reply, models.CASCADE, null=True, related_name="+")
    votes = models.PositiveIntegerField(default=0, help_text="The milestone that the item reached.")
    created = models.DateTimeField(default=timezone.now)
    unread = models.BooleanField(default=True)

    objects = NoticeQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["comment", "member"], name="one_notice_per_comment")
        ]
        indexes = [
            models.Index(fields=["member", "-created"]),
            models.Index(fields=["member"], condition=models.Q(unread=True), name="notice_unread"),
        ]

    def __str__(self) -> str:
        return f"Notice {self.pk}"

    @property
    def headline(self) -> str:
        """Of anything but a decision."""
        name = self.comment.author.username if self.comment else ""
        if self.answer:
            name = self.answer.full_name
        return HEADLINES[Reason(self.reason)] % {"name": name, "votes": self.votes}
