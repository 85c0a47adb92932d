"""Who is told of a comment. Every notice of one is made here."""

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from content.comments.mentions import MOST_MENTIONS, mentioned_ids
from content.comments.models import Comment, MutedThread
from content.comments.muting import ids_across_a_block
from content.merges import family, kept_ids
from content.models import Item, Status
from members.models import Member
from participation.inbox.models import Notice, Reason
from participation.inbox.notices import refresh_marks

# With `notices`, the new ones. It is sent in the transaction that publishes their comment.
comment_noticed = Signal()


@transaction.atomic
def tell_of_comment(comment: Comment) -> None:
    """Call it whenever a comment is saved. Nobody gets two notices of one comment.

    Its first publication tells everyone concerned, an edit only those whom it newly mentions, and
    bringing it back after a removal nobody.
    """
    notices = Notice.objects.filter(comment=comment)
    told = dict(notices.values_list("member", "reason"))
    new = []
    if comment.is_published and _has_news(comment):
        reasons = _reasons_to_tell(comment, told)
        new = [Notice(member_id=pk, comment=comment, reason=why) for pk, why in reasons.items()]
        Notice.objects.bulk_create(new)
        comment.announced = timezone.now()
        Comment.objects.filter(pk=comment.pk).update(announced=comment.announced)
    refresh_marks([*told, *(notice.member_id for notice in new)])
    if new:
        comment_noticed.send(Comment, notices=new)


def _has_news(comment: Comment) -> bool:
    return not comment.announced or bool(comment.edited and comment.edited > comment.announced)


def _reasons_to_tell(comment: Comment, told: dict[int, str]) -> dict[int, str]:
    """By member. Of several reasons, the most personal is kept."""
    thread = family(kept_ids([comment.item_id])[comment.item_id])
    mentions_left = max(0, MOST_MENTIONS - list(told.values()).count(Reason.MENTION))
    mentioned = [pk for pk in mentioned_ids(comment.text) if pk not in told][:mentions_left]
    reasons: dict[int, str] = dict.fromkeys(mentioned, Reason.MENTION)
    if not comment.announced:
        earlier = Comment.objects.filter(
            item__in=thread, status=Status.PUBLISHED, pk__lt=comment.pk
        )
        joined = earlier.values_list("author", flat=True).distinct()
        items = Item.objects.filter(pk__in=[thread[0], comment.item_id], uploader__isnull=False)
        answered = earlier.filter(pk=comment.parent_id or 0).values_list("author", flat=True)
        reasons = (
            dict.fromkeys(joined, Reason.THREAD)
            | dict.fromkeys(items.values_list("uploader", flat=True), Reason.OWN_ITEM)
            | reasons
            | dict.fromkeys(answered, Reason.REPLY)
        )
    muted = MutedThread.objects.filter(item__in=thread).values("member")
    wanted = reasons.keys() - {comment.author_id, *told, *ids_across_a_block(comment.author_id)}
    members = Member.objects.filter(pk__in=wanted, is_active=True, is_unclaimed=False)
    return {pk: reasons[pk] for pk in members.exclude(pk__in=muted).values_list("pk", flat=True)}
