from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.text import Truncator

from content.merges import family
from content.models import Item, Status
from members.models import Member
from runtime.reversing import url


class CommentQuerySet(models.QuerySet["Comment"]):
    def on(self, item: Item) -> Self:
        """The comments on an item, and on the items that were merged into it."""
        return self.filter(item__in=family(item.pk))

    def visible_to(self, member: Member | None) -> Self:
        """Authors also see their own waiting and removed comments."""
        published = models.Q(status=Status.PUBLISHED)
        return self.filter(published | models.Q(author=member) if member else published)


class Comment(models.Model):
    item = models.ForeignKey(Item, models.CASCADE, related_name="comments")
    author = models.ForeignKey(Member, models.CASCADE, related_name="comments")
    parent = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="replies"
    )
    text = models.TextField()
    status = models.CharField(max_length=10, choices=Status, default=Status.PUBLISHED)
    created = models.DateTimeField(default=timezone.now)
    edited = models.DateTimeField(null=True, blank=True)
    announced = models.DateTimeField(
        null=True, editable=False, help_text="Nobody is told of what it said before this."
    )

    objects = CommentQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["status", "id"])]

    def __str__(self) -> str:
        return Truncator(self.text[:200]).chars(100)

    def get_absolute_url(self) -> str:
        return url("comments:find", self.pk)

    @property
    def is_published(self) -> bool:
        return self.status == Status.PUBLISHED


class MutedThread(models.Model):
    """The member gets no notices of the comments on this item, or on any merged with it."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="muted_threads", db_index=False)
    item = models.ForeignKey(Item, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "item"], name="one_mute_per_item")]

    def __str__(self) -> str:
        return f"Muted thread {self.item_id}"


class Block(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(Member, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "blocked"], name="one_block_per_member")
        ]

    def __str__(self) -> str:
        return f"Block {self.pk}"
