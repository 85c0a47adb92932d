from django.db import models
from django.utils import timezone

from content.comments.models import Comment
from members.models import Member
from participation.moderation.models import Action


class Notice(models.Model):
    """Points at a comment or at a decision. It copies no words, so erasing those leaves none."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="notices", db_index=False)
    comment = models.OneToOneField(Comment, models.CASCADE, null=True, related_name="+")
    action = models.OneToOneField(Action, models.CASCADE, null=True, related_name="+")
    created = models.DateTimeField(default=timezone.now)
    unread = models.BooleanField(default=True)

    class Meta:
        indexes = [
            models.Index(fields=["member", "-created"]),
            models.Index(fields=["member"], condition=models.Q(unread=True), name="notice_unread"),
        ]

    def __str__(self) -> str:
        return f"Notice {self.pk}"
