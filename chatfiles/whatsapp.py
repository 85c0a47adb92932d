"""WhatsApp's "Export chat": a text file in the phone's language, beside the files that it names.

Android writes       31/12/2024, 18:30 - Maria: IMG-20241231-WA0001.jpg (file attached)
and an iPhone        [31/12/2024, 18:30:05] Maria: <attached: 00000012-PHOTO-2024-12-31.jpg>
The format is undocumented, and has no ids, replies, reactions or time zone.
"""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import tzinfo
from pathlib import Path

from chatfiles.messages import Attachment, Author, Chat, Message, storable
from chatfiles.whatsapp_times import TIME, parse_time, settle_order
from tablefiles import TableError
from tablefiles.sources import file_within, open_text, read_lines

# An iPhone puts it before its own words, and before a whole message that has a file.
MARK = "\N{LEFT-TO-RIGHT MARK}"
DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
ANDROID_START = re.compile(rf"[\u200e\u200f]*{TIME}\s[-–]\s")
IPHONE_START = re.compile(rf"[\u200e\u200f]*\[{TIME}\]\s")
AUTHOR = re.compile(r"([^:\n]{1,100}?)\s?:(?:[ \u00a0]|$)", re.MULTILINE)
FILE_NAME = r"[^/\\<>\n]{1,200}\.\w{2,5}"
ANDROID_FILE = re.compile(rf"({FILE_NAME}) \(([^()\d\n]{{5,40}})\) *$", re.MULTILINE)
IPHONE_FILE = re.compile(rf"<[^<>:\n]{{1,30}}:\s(\d{{8}}-{FILE_NAME})>")
ANDROID_FILE_NAME = re.compile(r"[A-Z]{3}-\d{8}-WA\d+")
STICKER = re.compile(r"^STK-\d{8}-|^\d{8}-STICKER-|sticker omitted$")
# Such as <Media omitted> and <This message was edited>, in any language.
REMARK = re.compile(r"<[^\W\d]+(?: [^\W\d]+){1,7}> *$", re.MULTILINE)
OMITTED = re.compile(r"\b(image|video|audio|GIF|sticker|document) omitted$")
NO_TEXT = {"null", "This message was deleted", "You deleted this message"}
MENTIONED_NUMBER = re.compile(r"@\+?\d(?:[ ()\u00a0\u2011-]{0,2}\d){6,}")
FILE_TITLE = re.compile(r"WhatsApp(?: Chat)? (?:with|-|με(?: τον/την)?) (.+)")
LINES_BEFORE_THE_FIRST = 5


@dataclass
class _Written:
    line: int
    start: re.Match[str]
    lines: list[str]


def is_whatsapp(opening: str) -> bool:
    lines = opening.strip().splitlines()[:LINES_BEFORE_THE_FIRST]
    return any(start.match(line) for line in lines for start in (ANDROID_START, IPHONE_START))


def read_whatsapp(path: Path, encoding: str | None, day_first: bool | None, zone: tzinfo) -> Chat:
    title = FILE_TITLE.search(path.stem) or FILE_TITLE.search(path.parent.name)
    chat = Chat("WhatsApp", "", title[1] if title else "")
    if day_first is None:
        starts = ((each.line, each.start, each.lines[0]) for each in _split(path, encoding))
        try:
            day_first = settle_order(starts)
        except TableError as error:
            day_first, chat.date_problem = True, str(error)
    for written in _split(path, encoding):
        content = "\n".join(written.lines)
        author = AUTHOR.match(content)
        # A notice has no author, but may quote a colon: Maria changed the subject to "Us: two".
        if not author or len(re.findall('["“”«»„]', author[1])) % 2:
            continue
        text, name, has_file = _text_and_file(content[author.end() :], written.start, path.parent)
        if STICKER.search(name):
            chat.stickers += 1
        elif text or has_file:
            file = file_within(path.parent, name) if has_file else None
            message = Message(
                id=_digest(file, text),
                place=f"line {written.line}",
                sent=parse_time(written.start, day_first, written.line, zone),
                author=_author(author[1]),
                text=MENTIONED_NUMBER.sub("@…", storable(text)),
                attachments=(Attachment(file),) if has_file else (),
            )
            chat.messages.append(message)
    return chat


def _split(path: Path, encoding: str | None) -> Iterator[_Written]:
    """The first message settles the style, so that lines pasted from another phone stay text."""
    styles = [ANDROID_START, IPHONE_START]
    written = None
    with open_text(path, encoding) as text:
        for number, line in enumerate(read_lines(text), 1):
            line = line.rstrip("\r\n")
            if start := next(filter(None, (style.match(line.lstrip()) for style in styles)), None):
                if written:
                    yield written
                styles = [start.re]
                written = _Written(number, start, [start.string[start.end() :]])
            elif written:
                written.lines.append(line)
    if written:
        yield written


def _text_and_file(content: str, start: re.Match[str], folder: Path) -> tuple[str, str, bool]:
    """The text, the file's name or the words in its place, and whether there was a file."""
    plain = DIRECTION_MARKS.sub("", content).strip()
    if REMARK.match(plain):
        return "", "", True
    plain = REMARK.sub("", plain).strip()
    if start.re is IPHONE_START:
        if file := IPHONE_FILE.search(plain):
            return IPHONE_FILE.sub("", plain).strip(), file[1], True
        if OMITTED.search(plain) or (start.string.startswith(MARK) and MARK in content):
            return "", plain if OMITTED.search(plain) else "", True
        if content.startswith(MARK):
            return "", "", False
    elif (file := ANDROID_FILE.match(plain)) and (
        file[2] == "file attached"
        or ANDROID_FILE_NAME.match(file[1])
        or file_within(folder, file[1])
    ):
        return plain[file.end() :].strip(), file[1], True
    return "" if plain.rstrip(".") in NO_TEXT else plain, "", False


def _author(written: str) -> Author:
    """Someone who is not in the phone's contacts has a number, or a tilde before their name."""
    name = " ".join(DIRECTION_MARKS.sub("", written).lstrip("~").split())
    is_number = not any(character.isalpha() for character in name)
    key = (re.sub(r"\D", "", name) if is_number else "") or name
    return Author(f"whatsapp:{key}", name)


def _digest(file: Path | None, text: str) -> str:
    """Names, times and the files' numbers all differ between two exports, but content does not."""
    if file is None:
        return hashlib.sha256(text.encode(errors="replace")).hexdigest()
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()
