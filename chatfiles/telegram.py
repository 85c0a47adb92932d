"""Telegram Desktop's "Export chat history" as JSON, which its export_output_json.cpp writes."""

import re
from datetime import UTC, datetime, tzinfo
from pathlib import Path
from typing import Any

from chatfiles.json_stream import reading_message, text_at, values_at
from chatfiles.messages import Attachment, Author, Chat, Message, storable
from tablefiles.sources import file_within

CHAT_TYPE = r'"type":\s*"(\w+_(chat|group|supergroup|channel)|saved_messages)"'
SIGNS = (re.compile(r'"messages":\s*\['), re.compile(rf'{CHAT_TYPE}|"(from|actor)_id":'))


def is_telegram(opening: str) -> bool:
    return all(sign.search(opening) for sign in SIGNS)


def read_telegram(path: Path, encoding: str | None, zone: tzinfo) -> Chat:
    chat = Chat("Telegram", text_at(path, "id", encoding), text_at(path, "name", encoding))
    for number, message in enumerate(values_at(path, "messages.item", encoding), 1):
        with reading_message(path, number):
            # A picture that was to destroy itself was never meant to be kept.
            if message["type"] != "message" or message.get("self_destruct_period_seconds"):
                continue
            if message.get("media_type") == "sticker":
                chat.stickers += 1
            else:
                chat.messages.append(_message(message, path.parent, zone))
    return chat


def _message(message: dict[str, Any], folder: Path, zone: tzinfo) -> Message:
    # In place of a file that was left out, the export has a sentence in brackets.
    name = message.get("photo") or message.get("file")
    is_spoiler = bool(message.get("media_spoiler"))
    # A reply may be to a message in another chat.
    reply_to = None if "reply_to_peer_id" in message else message.get("reply_to_message_id")
    return Message(
        id=str(message["id"]),
        place=f"message {message['id']}",
        sent=_sent(message, zone),
        author=_author(message),
        text=storable(_text(message.get("text") or "")),
        attachments=(Attachment(file_within(folder, name), is_spoiler),) if name else (),
        reply_to=str(reply_to or ""),
        reactions=sum(int(reaction["count"]) for reaction in message.get("reactions") or ()),
    )


def _sent(message: dict[str, Any], zone: tzinfo) -> datetime:
    """Older exports have only `date`, in the unnamed zone of the computer that made them."""
    if seconds := message.get("date_unixtime"):
        return datetime.fromtimestamp(int(seconds), UTC)
    return datetime.fromisoformat(message["date"]).replace(tzinfo=zone).astimezone(UTC)


def _author(message: dict[str, Any]) -> Author | None:
    """A deleted account has no name. Older exports give a user's id without "user"."""
    name = message.get("from")
    if not name:
        return None
    key = str(message.get("from_id") or name).removeprefix("user")
    return Author(f"telegram:{key}", str(name))


def _text(text: str | list[Any]) -> str:
    """Text with links or formatting is a list of strings and objects."""
    if isinstance(text, str):
        return text
    return "".join(part if isinstance(part, str) else part["text"] for part in text)
