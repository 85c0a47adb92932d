"""Deciding which of a chat's messages become items, which become comments, and which are known."""

import mimetypes
from collections import Counter
from dataclasses import replace
from pathlib import Path

from chatfiles import Author, Chat, Message
from members.unclaimed import PHONE_NUMBER
from participation.imports.authors import closed_among
from participation.imports.cells import read_name
from participation.imports.folders import is_media
from participation.imports.incoming import (
    Contents,
    IncomingComment,
    IncomingItem,
    MessagePart,
    ReadingOptions,
)
from participation.imports.models import ImportedMessage, hashed
from participation.posting.drafts import Draft
from tablefiles import TableError

LONGEST_CAPTION_AS_TITLE = 100
HOW_TO_INCLUDE_FILES = {
    "Telegram": "Tick photos, videos and GIFs and raise the size limit when you export",
    "Discord": "Export with --media, or with “Download assets” on",
    "WhatsApp": "Export with “Include media”",
}
LEFT_OUT = {
    "stickers": "Stickers, which are not imported",
    "documents": "Files that are not pictures, sound or video",
    "repeats": "Messages that the export has more than once",
    "closed": "Messages by authors who were erased or banned, which are not imported",
    "nameless": "Replies by deleted accounts, which are not imported",
}


def contents_of(chats: list[Chat], options: ReadingOptions) -> Contents:
    messages = [(chat, message) for chat in chats for message in chat.messages]
    plan = _Plan(options.texts, closed_among(message.author for _chat, message in messages))
    plan.left_out["stickers"] = sum(chat.stickers for chat in chats)
    for chat, message in sorted(messages, key=lambda pair: pair[1].sent):
        plan.take(chat, message)
    contents = plan.contents
    if contents.items and (problems := [chat.date_problem for chat in chats if chat.date_problem]):
        raise TableError(problems[0])
    apps = ", ".join(sorted({chat.app for chat in chats}))
    contents.name = " ".join(PHONE_NUMBER.sub("", chats[0].name).split())
    contents.notes.append(f"Read {len(messages):,} messages from {apps}.")
    contents.notes += [
        f"The export left out {count:,} {'file' if count == 1 else 'files'}. "
        f"{HOW_TO_INCLUDE_FILES[app]}, and import the whole folder or its ZIP file."
        for app, count in plan.missing.items()
    ]
    contents.notes += [f"{LEFT_OUT[why]}: {count:,}." for why, count in (+plan.left_out).items()]
    return contents


class _Plan:
    """Takes the messages in the order in which they were sent."""

    def __init__(self, with_texts: bool, closed: set[Author]) -> None:
        self.contents = Contents([], [], is_chat=True)
        self.missing: Counter[str] = Counter()
        self.left_out: Counter[str] = Counter()
        self._with_texts = with_texts
        self._closed = closed
        rows = ImportedMessage.objects.values_list("key", "position", "item")
        self._known = {MessagePart(key, position): item for key, position, item in rows}
        self._seen: set[MessagePart] = set()
        # For each message under which replies are comments, the key that leads to its item.
        # That is empty if there is no item, as for a picture that the export left out.
        self._threads = {part.key: part.key if item else "" for part, item in self._known.items()}

    def take(self, chat: Chat, message: Message) -> None:
        if not (message.attachments or message.text.strip()):
            return
        key = hashed(f"{chat.app}:{chat.id}:{message.id}")
        parent = hashed(f"{chat.app}:{chat.id}:{message.reply_to}") if message.reply_to else ""
        is_comment = parent in self._threads and not message.attachments
        if is_comment:
            self._threads.setdefault(key, self._threads[parent])
        elif not (message.attachments or self._with_texts):
            self.contents.other_texts += MessagePart(key) not in self._known
            return
        else:
            self._threads.setdefault(key, "")

        if message.author in self._closed:
            self.left_out["closed"] += 1
        elif is_comment:
            self._take_comment(MessagePart(key), parent, message)
        elif message.attachments:
            self._take_files(key, chat, message)
        else:
            self._take_item(MessagePart(key), message, Draft(body=message.text), None)

    def _take_files(self, key: str, chat: Chat, message: Message) -> None:
        caption = message.text.strip()
        is_title = len(caption) <= LONGEST_CAPTION_AS_TITLE and "\n" not in caption
        draft = Draft(title=caption) if is_title else Draft(body=caption)
        for position, file in enumerate(message.attachments):
            if file.path is None:
                self.missing[chat.app] += 1
            elif _is_meant_as_media(file.path):
                part = MessagePart(key, position)
                self._take_item(part, message, replace(draft, mature=file.is_spoiler), file.path)
            else:
                self.left_out["documents"] += 1

    def _take_item(
        self, part: MessagePart, message: Message, draft: Draft, media: Path | None
    ) -> None:
        if not self._is_first(part):
            return
        if part not in self._known or self._known[part]:
            self._threads[part.key] = part.key
        name = read_name(Path(media.name)) if media else ""
        item = IncomingItem(
            place=f"{message.place}, {name}" if media else message.place,
            source_id=name,
            draft=draft,
            media=media,
            posted=message.sent,
            author=message.author,
            reactions=min(max(message.reactions, 0), 2**31 - 1),
            message=part,
            is_known=part in self._known,
            known_item_id=self._known.get(part),
        )
        self.contents.items.append(item)

    def _take_comment(self, part: MessagePart, replied_key: str, message: Message) -> None:
        parent_key = self._threads[replied_key]
        if not parent_key or part in self._known or not self._is_first(part):
            return
        if message.author is None:
            self.left_out["nameless"] += 1
            return
        text = message.text.strip()
        comment = IncomingComment(
            part.key, parent_key, message.author, text, message.sent, replied_key
        )
        self.contents.comments.append(comment)

    def _is_first(self, part: MessagePart) -> bool:
        is_repeat = part in self._seen
        self._seen.add(part)
        self.left_out["repeats"] += is_repeat
        return not is_repeat


def _is_meant_as_media(path: Path) -> bool:
    """A damaged picture counts too, so that it is refused by name and not passed over."""
    declared = mimetypes.guess_type(path.name)[0] or ""
    return declared.startswith(("image/", "audio/", "video/")) or is_media(path)
