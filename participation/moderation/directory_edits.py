"""Logs what editors do. It uses signals, because `directory` may not import this app."""

from typing import Any

from django.dispatch import receiver

from directory.edits import Edit, edited
from directory.merging import Fold, topics_merged, unmerge
from directory.models import Filing, Link
from members.models import Member
from participation.moderation.models import Action
from runtime.refusals import Refusal

MERGE_TOPICS = "merge_topics"


@receiver(edited)
def note_edit(
    editor: Member, edit: Edit, summary: str, document: Filing | Link | None, **_: Any
) -> None:
    Action.objects.create(
        verb=edit,
        moderator=editor,
        member_id=document.suggested_by_id if isinstance(document, Link) else None,
        reason=summary,
        item_id=document.pk if isinstance(document, Filing) else None,
        link=document if isinstance(document, Link) else None,
    )


@receiver(topics_merged)
def note_merge(editor_id: int | None, summary: str, folds: list[Fold], **_: Any) -> None:
    editor = Member.objects.filter(pk=editor_id or 0).first()
    details = {"folds": folds}
    Action.objects.create(verb=MERGE_TOPICS, moderator=editor, reason=summary, details=details)


def part_topics(action: Action) -> None:
    try:
        unmerge(action.details["folds"])
    except ValueError as error:
        raise Refusal(str(error), status=409) from error
