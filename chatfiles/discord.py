"""DiscordChatExporter's JSON, which its JsonMessageWriter.cs writes."""

import re
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from chatfiles.json_stream import reading_message, text_at, values_at
from chatfiles.messages import Attachment, Author, Chat, Message, storable
from tablefiles.sources import file_within

SIGNS = (re.compile(r'"(guild|channel)":\s*\{'), re.compile(r'"messages":\s*\['))
# The others are notices, or a bot's answers to commands.
WRITTEN_BY_PEOPLE = {"Default", "Reply"}
DELETED_USER = re.compile(r"deleted[ _]user.*", re.IGNORECASE)


def is_discord(opening: str) -> bool:
    return all(sign.search(opening) for sign in SIGNS)


def read_discord(path: Path, encoding: str | None) -> Chat:
    # Discord's ids are unique across channels, so a thread may refer to its channel's messages.
    chat = Chat("Discord", "", text_at(path, "channel.name", encoding))
    for number, message in enumerate(values_at(path, "messages.item", encoding), 1):
        with reading_message(path, number):
            if message["type"] in WRITTEN_BY_PEOPLE:
                chat.stickers += len(message.get("stickers") or ())
                chat.messages.append(_message(message, path.parent))
    return chat


def _message(message: dict[str, Any], folder: Path) -> Message:
    """Its embeds are only previews of links."""
    forwarded = message.get("forwardedMessage") or {}
    attachments = [*(message.get("attachments") or ()), *(forwarded.get("attachments") or ())]
    reference = (message.get("reference") or {}) if message["type"] == "Reply" else {}
    sent = datetime.fromisoformat(message["timestamp"])
    return Message(
        id=str(message["id"]),
        place=f"message {message['id']}",
        sent=sent.astimezone(UTC) if sent.tzinfo else sent.replace(tzinfo=UTC),
        author=_author(message["author"]),
        text=storable(message.get("content") or forwarded.get("content") or ""),
        attachments=tuple(_attachment(attachment, folder) for attachment in attachments),
        reply_to=str(reference.get("messageId") or ""),
        reactions=sum(int(reaction["count"]) for reaction in message.get("reactions") or ()),
    )


def _author(user: dict[str, Any]) -> Author | None:
    if DELETED_USER.fullmatch(user["name"]):
        return None
    return Author(f"discord:{user['id']}", str(user.get("nickname") or user["name"]))


def _attachment(attachment: dict[str, Any], folder: Path) -> Attachment:
    """`url` is a path only if the export was made with --media, and absolute with --media-dir."""
    url = attachment["url"]
    path = None
    if "://" not in url:
        folder_and_name = "/".join(re.split(r"[/\\]", url)[-2:])
        path = file_within(folder, url) or file_within(folder, folder_and_name)
    return Attachment(path, str(attachment.get("fileName")).startswith("SPOILER_"))
