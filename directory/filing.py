"""Filing by people: imports, members, editors, and visitors who disagree."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import F, Value
from django.db.models.functions import Greatest
from django.utils.translation import gettext as _

from directory.classifier import current_tree, is_outgrown
from directory.counts import count_links
from directory.documents import number_of
from directory.edits import Edit, path_of, record
from directory.models import (
    CLASSIFIER,
    FILINGS,
    LABELS,
    FiledBy,
    Filing,
    Lesson,
    Link,
    LinkStatus,
    Review,
    Topic,
)
from members.models import Member
from runtime import revisions
from runtime.pacing import paced
from runtime.queries import execute
from runtime.refusals import Refusal

# A member's choice queues behind the machine's doubts and ahead of its certainties.
MEMBER_CONFIDENCE = 0.75


def file_items(topic_ids: Mapping[int, int], *, by_editor: bool = True) -> None:
    """File items, given by id, as labels to learn from or else as a member's choice.

    An editor's decision in the queue stands in either case.
    """
    marks = (FiledBy.IMPORT, 1.0, Review.NONE)
    if not by_editor:
        marks = (FiledBy.MEMBER, MEMBER_CONFIDENCE, Review.UNCHECKED)
    for some in paced(list(topic_ids.items())):
        execute(
            "INSERT INTO directory_filing AS filing "
            "(item_id, topic_id, filed_by, confidence, review) VALUES "
            + ", ".join(["(%s, %s, {}, {}, {})".format(*marks)] * len(some))
            + " ON CONFLICT (item_id) DO UPDATE SET topic_id = excluded.topic_id, "
            "second_topic_id = NULL, filed_by = excluded.filed_by, review = excluded.review, "
            "confidence = excluded.confidence WHERE filing.filed_by <= excluded.filed_by",
            [value for pair in some for value in pair],
        )
    if topic_ids:
        with transaction.atomic():
            revisions.advance(FILINGS)
            if by_editor:
                revisions.advance(LABELS)


def version_of(document: Filing | Link) -> str:
    """What people have decided about it, for a form's `seen`. The classifier does not count."""
    status = document.status if isinstance(document, Link) else document.item.status
    if document.filed_by < FiledBy.EDITOR:
        return status
    return f"{status}.{document.topic_id}.{document.review}"


def settle(
    document: Filing | Link,
    topic: Topic | None,
    editor: Member | None = None,
    seen: str | None = None,
) -> None:
    """Apply an editor's decision and learn from it. None keeps it out of the directory."""
    guess = None
    if topic and document.filed_by < FiledBy.IMPORT:
        with current_tree() as tree:
            guess = int(tree.place(tree.read([document.text])).leaf[0])
    with transaction.atomic():
        row = type(document).objects.filter(pk=document.pk)
        current = row.select_for_update(no_key=True).first()
        if current is None or seen not in (None, version_of(current)):
            raise Refusal(
                _("That has been dealt with already, so nothing was changed."), status=409
            )
        if isinstance(current, Link):
            _list_or_hide(current, listed=topic is not None)
        row.update(
            topic=topic,
            second_topic=None,
            proposed_topic=None,
            filed_by=FiledBy.EDITOR,
            confidence=1,
            review=Review.NONE,
        )
        _count_review(current, topic, current.guess or guess)
        if isinstance(document, Link):
            count_links.later(delay=2)
        else:
            revisions.advance(FILINGS)
        Lesson.objects.create(revision=revisions.advance(CLASSIFIER), document=number_of(document))
        if editor and topic:
            record(editor, Edit.FILE, path_of(topic), document=document)
        elif editor:
            record(editor, Edit.KEEP_OUT, document=document)
    if is_outgrown():
        with transaction.atomic():
            revisions.advance(LABELS)


def send_to_editors(document: Filing | Link, why: Review, proposed: Topic | None = None) -> None:
    """Queue a document for review. It stays in its topic until an editor decides."""
    type(document).objects.filter(pk=document.pk).update(
        review=Greatest("review", Value(why)), proposed_topic=proposed or F("proposed_topic")
    )


def _list_or_hide(link: Link, *, listed: bool) -> None:
    """Listing a suggestion approves it."""
    if listed and link.status == LinkStatus.WAITING:
        Member.objects.filter(links=link).update(approvals=F("approvals") + 1)
    link.status = LinkStatus.LISTED if listed else LinkStatus.HIDDEN
    link.save(update_fields=["status"])


def _count_review(document: Filing | Link, topic: Topic | None, guess: int | None) -> None:
    """Each document counts once in the accuracy, in the topic where it was filed last."""
    if document.guessed_right is not None:
        if topic and topic.pk == document.topic_id:
            return
        Topic.objects.filter(pk=document.topic_id or 0, reviewed__gt=0).update(
            reviewed=F("reviewed") - 1,
            reviewed_right=Greatest(F("reviewed_right") - int(document.guessed_right), 0),
        )
    right = None
    if topic and guess:
        right = guess == topic.pk
        Topic.objects.filter(pk=topic.pk).update(
            reviewed=F("reviewed") + 1, reviewed_right=F("reviewed_right") + int(right)
        )
    type(document).objects.filter(pk=document.pk).update(guess=guess, guessed_right=right)
