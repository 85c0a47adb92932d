"""Comments and moderation know nothing of the inbox, so it listens to them."""

from typing import Any

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from content.comments.models import Comment
from participation.inbox import notices
from participation.inbox.models import Notice
from participation.moderation.models import Action


@receiver(post_save, sender=Comment)
def comment_saved(instance: Comment, raw: bool, **_: Any) -> None:
    if not raw:
        notices.tell_of_comment(instance)


@receiver(post_save, sender=Action)
def action_saved(instance: Action, raw: bool, **_: Any) -> None:
    if not raw:
        notices.tell_of_action(instance)


@receiver([post_save, post_delete], sender=Notice)
def notice_changed(instance: Notice, raw: bool = False, **_: Any) -> None:
    if instance.unread and not raw:
        notices.refresh_mark(instance.member_id)
