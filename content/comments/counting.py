"""Keeps `Item.comment_count` right, so that pages show it without a query."""

from collections import Counter

from django.db import transaction
from django.db.models import Count

from content.comments.models import Comment
from content.merges import families, kept_ids
from content.models import Item, Status
from runtime.jobs import job


def lock_threads(*item_ids: int) -> dict[int, int]:
    """Lock the items that stand for these now, and return their stored counts.

    Whoever changes a comment takes this lock before the comment's own.
    """
    kept = Item.objects.filter(pk__in=kept_ids(item_ids).values()).order_by("pk")
    return dict(kept.select_for_update(no_key=True).values_list("pk", "comment_count"))


@job()
def recount_comments(*item_ids: int) -> None:
    with transaction.atomic():
        stored = lock_threads(*item_ids)
        kept = families(stored)
        published = Comment.objects.filter(item__in=kept, status=Status.PUBLISHED)
        counts: Counter[int] = Counter()
        for item_id, count in published.values_list("item").annotate(Count("pk")):
            counts[kept[item_id]] += count
        for item_id, count in stored.items():
            if counts[item_id] != count:
                Item.objects.filter(pk=item_id).update(comment_count=counts[item_id])
