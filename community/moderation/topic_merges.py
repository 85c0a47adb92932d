"""The directory knows nothing of the log, so the log listens for its merges."""

from typing import Any

from django.dispatch import receiver

from community.moderation.models import Action
from directory.merging import Fold, topics_merged, unmerge
from members.models import Member
from runtime.refusals import Refusal

MERGE_TOPICS = "merge_topics"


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
