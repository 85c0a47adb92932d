"""Comments, challenges and moderation know nothing of the inbox, so it listens to them."""

from collections.abc import Collection
from typing import Any

from django.db.models import Q
from django.db.models.signals import post_delete, post_save, pre_delete
from django.dispatch import receiver

from content.comments.models import Block, Comment
from content.models import Item
from content.redirects import pre_redirect
from directory.models import Link
from participation.challenges.models import Reply
from participation.inbox import conversation, notices
from participation.inbox.models import Notice, Reason
from participation.moderation.bulk_removal import posts_removed
from participation.moderation.contributions import Contribution, author_id_of, kind_of
from participation.moderation.models import Action


@receiver(post_save, sender=Comment)
def comment_saved(instance: Comment, raw: bool, **_: Any) -> None:
    if not raw:
        conversation.tell_of_comment(instance)


@receiver(post_save, sender=Item)
def item_saved(instance: Item, update_fields: Collection[str] | None, **_: Any) -> None:
    """Removing an item hides the notices about it, and an undo shows them again."""
    if "status" in (update_fields or ()):
        _refresh_marks(Q(item=instance) | Q(comment__in=Comment.objects.on(instance)))


@receiver(posts_removed, sender=Item)
def items_removed(ids: list[int], **_: Any) -> None:
    _refresh_marks(Q(item__in=ids) | Q(comment__in=Comment.objects.filter(item__in=ids)))


@receiver(posts_removed, sender=Comment)
def comments_removed(ids: list[int], **_: Any) -> None:
    _refresh_marks(Q(comment__in=ids))


@receiver(post_save, sender=Block)
def member_blocked(instance: Block, raw: bool, **_: Any) -> None:
    if not raw:
        pair = [instance.member_id, instance.blocked_id]
        Notice.objects.filter(member__in=pair, comment__author__in=pair).delete()


@receiver(post_save, sender=Reply)
def challenge_answered(instance: Reply, raw: bool, **_: Any) -> None:
    if not raw and instance.finished:
        notices.tell_of_answer(instance)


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
    Notice.objects.filter(comment__item=instance, reason=Reason.OWN_ITEM).delete()


@receiver([post_save, post_delete], sender=Notice)
def notice_changed(instance: Notice, raw: bool = False, **_: Any) -> None:
    if instance.unread and not raw:
        notices.refresh_marks([instance.member_id])


def _refresh_marks(notices_about: Q) -> None:
    unread = Notice.objects.filter(notices_about, unread=True)
    notices.refresh_marks(set(unread.values_list("member", flat=True)))
