"""Comments and moderation know nothing of the inbox, so it listens to them."""

from typing import Any

from django.db.models.signals import post_delete, post_save, pre_delete
from django.dispatch import receiver

from content.comments.models import Comment
from content.models import Item
from content.redirects import pre_redirect
from directory.models import Link
from participation.inbox import notices
from participation.inbox.models import Notice
from participation.moderation.contributions import Contribution, author_id_of, kind_of
from participation.moderation.models import Action


@receiver(post_save, sender=Comment)
def comment_saved(instance: Comment, raw: bool, **_: Any) -> None:
    if not raw:
        notices.tell_of_comment(instance)


@receiver(post_save, sender=Action)
def action_saved(instance: Action, raw: bool, **_: Any) -> None:
    if not raw:
        notices.tell_of_action(instance)


@receiver([pre_delete, pre_redirect], sender=Item)
@receiver(pre_delete, sender=Comment)
@receiver(pre_delete, sender=Link)
def post_deleted(instance: Contribution, **_: Any) -> None:
    """The log outlives a post, but its author's notices do not."""
    if author_id := author_id_of(instance):
        about_it = {f"action__{kind_of(instance).name}": instance}
        Notice.objects.filter(member=author_id, **about_it).delete()


@receiver(pre_redirect)
def comments_moving(instance: Item, **_: Any) -> None:
    Notice.objects.filter(comment__item=instance).delete()


@receiver([post_save, post_delete], sender=Notice)
def notice_changed(instance: Notice, raw: bool = False, **_: Any) -> None:
    if instance.unread and not raw:
        notices.refresh_mark(instance.member_id)
