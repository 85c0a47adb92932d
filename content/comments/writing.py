"""Writing and changing one's own comments."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from content.comments.counting import lock_threads
from content.comments.models import Comment
from content.models import Item, Status
from members.models import Member
from members.trust import needs_approval
from runtime.limits import DAY, MINUTE, RateLimit
from runtime.refusals import Refusal

PER_MINUTE = RateLimit("comments-minute", 20, MINUTE)
PER_DAY = RateLimit("comments-day", 300, DAY)


def add_comment(item: Item, author: Member, text: str, parent_id: int | None = None) -> Comment:
    """The same words sent twice in a row, as by a double click, make one comment.

    A reply to a comment that has gone meanwhile becomes a plain comment, so no words are lost.
    """
    _count_against_limits(author)
    with transaction.atomic():
        if not Item.objects.published().select_for_update(no_key=True).filter(pk=item.pk):
            raise Refusal(_("This item is not open for comments."), status=409)
        parent = parent_in(item, parent_id)
        last = item.comments.filter(author=author).order_by("pk").last()
        if last and (last.text, last.parent) == (text, parent):
            return last
        status = Status.WAITING if needs_approval(author) else Status.PUBLISHED
        return Comment.objects.create(
            item=item, author=author, parent=parent, text=text, status=status
        )


def parent_in(item: Item, comment_id: int | None) -> Comment | None:
    """That comment, if it can be replied to in this item's thread."""
    if comment_id is None:
        return None
    return Comment.objects.on(item).visible_to(None).filter(pk=comment_id).first()


def edit_comment(comment: Comment, text: str) -> Comment:
    _count_against_limits(comment.author)
    with transaction.atomic():
        lock_threads(comment.item_id)
        # Read again under a lock, so as not to undo what a moderator has just done.
        current = Comment.objects.select_for_update(no_key=True).filter(pk=comment.pk).first()
        if current is None or current.status == Status.REMOVED:
            raise Refusal(_("This comment was removed, and can no longer be edited."), status=409)
        if text != current.text:
            current.text, current.edited = text, timezone.now()
            if needs_approval(comment.author):
                current.status = Status.WAITING
            current.save()
    return current


@transaction.atomic
def delete_comment(comment: Comment) -> None:
    """Its replies stay."""
    lock_threads(comment.item_id)
    comment.delete()


def _count_against_limits(author: Member) -> None:
    PER_MINUTE.hit(author.pk)
    PER_DAY.hit(author.pk)
