"""Importing a chat's replies as comments. Nobody is notified of them."""

from collections.abc import Callable, Mapping, Sequence

from django.db import transaction
from django.utils import timezone

from content.comments.counting import recount_comments
from content.comments.models import Comment
from content.models import Item, Subject
from participation.imports.authors import member_ids
from participation.imports.incoming import IncomingComment
from participation.imports.models import Import, ImportedMessage
from participation.imports.subjects import lock_subject
from runtime.pacing import paced


def add_comments(
    comments: Sequence[IncomingComment],
    subject: Subject,
    record: Import,
    advance: Callable[[int], object] = bool,
) -> int:
    added = 0
    for batch in paced(comments, most=500) if comments else ():
        with transaction.atomic():
            added += _add(batch, subject, record)
        advance(len(batch))
    return added


def _add(batch: Sequence[IncomingComment], subject: Subject, record: Import) -> int:
    rows = ImportedMessage.objects.filter(key__in={each.parent_key for each in batch})
    # Replies to a message with several files go to the first.
    item_ids = dict(rows.exclude(item=None).order_by("-position").values_list("key", "item"))
    items = Item.objects.filter(pk__in=item_ids.values()).order_by("pk")
    if not (first := items.first()):
        return 0
    # An export that brings only replies makes no subject, and is listed under that of their items.
    subject = record.subject if record.pk else subject if subject.pk else first.subject
    lock_subject(subject)
    # Locked, so that none is deleted before its comments are committed.
    present = set(items.select_for_update(no_key=True).values_list("pk", flat=True))
    stored = ImportedMessage.objects.filter(key__in=[each.key for each in batch])
    known = set(stored.values_list("key", flat=True))
    wanted = [c for c in batch if item_ids.get(c.parent_key) in present and c.key not in known]
    authors = member_ids(each.author for each in wanted)
    new = {
        each.key: Comment(
            item_id=item_ids[each.parent_key],
            author_id=authors[each.author],
            text=each.text,
            created=min(each.posted, timezone.now()),
            announced=timezone.now(),
        )
        for each in wanted
        if each.author in authors
    }
    if new:
        record.continue_in(subject)
        Comment.objects.bulk_create(new.values())
        ImportedMessage.objects.bulk_create(
            ImportedMessage(origin=record, key=key, item_id=comment.item_id, comment=comment)
            for key, comment in new.items()
        )
        _link_replies([each for each in wanted if each.key in new], new)
        recount_comments(*{comment.item_id for comment in new.values()})
    return len(new)


def _link_replies(incoming: Sequence[IncomingComment], new: Mapping[str, Comment]) -> None:
    answered = ImportedMessage.objects.filter(key__in={each.replied_key for each in incoming})
    parent_ids = dict(answered.exclude(comment=None).values_list("key", "comment"))
    for each in incoming:
        new[each.key].parent_id = parent_ids.get(each.replied_key)
    Comment.objects.bulk_update([c for c in new.values() if c.parent_id], ["parent"])
