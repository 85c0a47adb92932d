"""A signal that reports editors' actions to the moderators' log, which this app cannot import."""

from enum import StrEnum

from django.dispatch import Signal

from directory.models import Filing, Link, Topic
from directory.topics import topic_paths
from members.models import Member

# With `editor`, `edit`, `summary` and `document`.
edited = Signal()


class Edit(StrEnum):
    FILE = "file"
    KEEP_OUT = "keep_out"
    ADD = "add_topic"
    RENAME = "rename_topic"
    TEACH = "teach_topic"
    MOVE = "move_topic"
    DELETE = "delete_topic"


def record(editor: Member, edit: Edit, *paths: str, document: Filing | Link | None = None) -> None:
    """`paths` are the topic's, or its paths before and after."""
    summary = " → ".join(dict.fromkeys(paths))
    edited.send(Topic, editor=editor, edit=edit, summary=summary, document=document)


def path_of(topic: Topic) -> str:
    return topic_paths([topic.pk]).get(topic.pk, topic.name)
