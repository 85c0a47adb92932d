"""What was read from a table, a folder or a chat, before any of it is stored."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from chatfiles import Author
from participation.posting.drafts import Draft


class RefusedError(Exception):
    """The import cannot start. The message is meant for the operator."""


@dataclass(frozen=True)
class ReadingOptions:
    encoding: str | None = None
    day_first: bool | None = None
    # Whether a chat's texts become items too.
    texts: bool = False


class MessagePart(NamedTuple):
    """A chat message, and which of its files is meant."""

    key: str
    position: int = 0


@dataclass(frozen=True, slots=True)
class IncomingItem:
    # Where to find it: a line, a file or a message.
    place: str
    source_id: str = ""
    draft: Draft = field(default_factory=Draft)
    category: str = ""
    media: Path | None = None
    problem: str = ""
    posted: datetime | None = None
    author: Author | None = None
    reactions: int = 0
    message: MessagePart | None = None
    # An earlier export brought this message. Its item may have been deleted since.
    is_known: bool = False
    known_item_id: int | None = None


@dataclass(frozen=True, slots=True)
class IncomingComment:
    key: str
    # Of the message that became the item, or of an earlier comment on it.
    parent_key: str
    author: Author
    text: str
    posted: datetime
    # Of the very message that it answers.
    replied_key: str = ""


@dataclass
class Contents:
    items: list[IncomingItem]
    notes: list[str]
    comments: list[IncomingComment] = field(default_factory=list)
    is_chat: bool = False
    # The chat's own, if it has one.
    name: str = ""
    # Messages that would become items if texts were asked for.
    other_texts: int = 0
