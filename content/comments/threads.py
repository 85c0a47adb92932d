"""A page of an item's comments, as one member sees it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.safestring import SafeString

from content.comments.mentions import members_named_in, with_mentions_linked
from content.comments.models import Comment, CommentQuerySet
from content.comments.muting import blocked_ids
from members.models import Member


@dataclass(frozen=True)
class ShownComment:
    comment: Comment
    html: SafeString
    # What it replies to, if the reader may see that.
    parent: Comment | None
    is_blocked: bool


def shown_comments(
    page: Sequence[Comment], thread: CommentQuerySet, member: Member | None
) -> list[ShownComment]:
    """`thread` has all that the member may see, so no reply quotes anything else."""
    blocked = blocked_ids(member)
    parent_ids = [comment.parent_id for comment in page if comment.parent_id]
    parents = thread.exclude(author__in=blocked).in_bulk(parent_ids)
    named = members_named_in(comment.text for comment in page)
    return [
        ShownComment(
            comment,
            with_mentions_linked(comment.text, named),
            parents.get(comment.parent_id),
            comment.author_id in blocked,
        )
        for comment in page
    ]
