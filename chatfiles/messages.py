"""What every reader gives: a chat's messages, without the app's own notices."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

UNSTORABLE = re.compile("[\0\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Author:
    # The same in every export. It may hold a phone number, and so may the name.
    key: str
    name: str


@dataclass(frozen=True, slots=True)
class Attachment:
    # None if the export left the file out.
    path: Path | None
    is_spoiler: bool = False


@dataclass(frozen=True, slots=True)
class Message:
    # The same in every export of this chat.
    id: str
    # Where a person can find it, such as "message 12" or "line 12".
    place: str
    sent: datetime
    author: Author | None
    text: str
    attachments: tuple[Attachment, ...] = ()
    reply_to: str = ""
    reactions: int = 0


@dataclass
class Chat:
    app: str
    # Empty if the export has none, and the ids of its messages are unique without it.
    id: str
    name: str
    messages: list[Message] = field(default_factory=list)
    stickers: int = 0
    # Why the messages' dates cannot be relied on, if so.
    date_problem: str = ""


def storable(text: str) -> str:
    return UNSTORABLE.sub("", text)
