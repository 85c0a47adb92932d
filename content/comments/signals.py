"""Signals, because moderation saves comments and erasure deletes them by cascade."""

from typing import Any

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from content.comments.counting import recount_comments
from content.comments.models import Comment


@receiver(post_save, sender=Comment)
def comment_saved(instance: Comment, raw: bool, **_: Any) -> None:
    if not raw:
        recount_comments(instance.item_id)


@receiver(post_delete, sender=Comment)
def comment_deleted(instance: Comment, origin: object, **_: Any) -> None:
    """When many go at once, the worker counts, so that their transaction stays short."""
    if origin is instance:
        recount_comments(instance.item_id)
    else:
        recount_comments.later(instance.item_id)
