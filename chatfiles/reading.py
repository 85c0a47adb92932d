"""Find the chats in a file or a folder, by their content."""

import re
from contextlib import suppress
from datetime import UTC, tzinfo
from pathlib import Path

from chatfiles.discord import is_discord, read_discord
from chatfiles.messages import Chat
from chatfiles.telegram import is_telegram, read_telegram
from chatfiles.whatsapp import is_whatsapp, read_whatsapp
from tablefiles import TableError
from tablefiles.sources import open_bytes

OPENING_BYTES = 64 * 1024
SUFFIXES = {".json", ".txt", ".html", ".csv"}
AS_JSON = "{} is {}'s export in another format. Export the chat again as JSON."
# Read as a folder or a table, these would publish a private chat with all its chatter.
UNREADABLE = {
    r'\A\s*\{\s*"about":.*"(personal_information|chats|contacts)":\s*\{': (
        "{} is the export of a whole {} account, with its private chats. "
        "Open the one chat, and choose “Export chat history” in its menu.",
        "Telegram",
    ),
    r'<title>Exported Data</title>.*class="page_wrap"': (AS_JSON, "Telegram"),
    r"\A\s*<!DOCTYPE html>.*\.(preamble|chatlog)": (AS_JSON, "Discord"),
    r"\AAuthorID,Author,Date,Content,|\A={20,}\s+Guild: ": (AS_JSON, "Discord"),
}


def read_chats(
    path: Path, encoding: str | None = None, day_first: bool | None = None, zone: tzinfo = UTC
) -> list[Chat]:
    """None if it is not a chat's export. A folder may hold several, such as one per channel.

    Times that name no zone are taken to be in `zone`.
    """
    chats: list[Chat] = []
    attached: set[Path | None] = set()
    refusal = None
    for file in _candidates(path):
        if file in attached:
            continue
        opening = _opening(file)
        if unreadable := _refusal_of(file, opening):
            refusal = refusal or unreadable
        elif chat := _read(file, opening, encoding, day_first, zone):
            chats.append(chat)
            attached |= {each.path for message in chat.messages for each in message.attachments}
    if refusal and not chats:
        raise refusal
    return chats


def _candidates(path: Path) -> list[Path]:
    """A chat comes before the files that were sent in it, one of which may be another chat."""
    if not path.is_dir():
        return [path] if path.is_file() else []
    files = [
        file
        for file in path.rglob("[!.]*")
        if file.suffix.lower() in SUFFIXES and file.is_file() and not file.is_symlink()
    ]
    return sorted(files, key=lambda file: (len(file.parts), file.name != "_chat.txt", file.name))


def _opening(file: Path) -> str:
    """Only ASCII is looked for, so dropping the NULs makes UTF-16 look like the rest."""
    with suppress(TableError), open_bytes(file) as content:
        opening = content.read(OPENING_BYTES).replace(b"\0", b"")
        return opening.decode(errors="ignore").removeprefix("\ufeff")
    return ""


def _refusal_of(file: Path, opening: str) -> TableError | None:
    for pattern, (message, app) in UNREADABLE.items():
        if re.search(pattern, opening, re.DOTALL):
            return TableError(message.format(file.name, app))
    return None


def _read(
    file: Path, opening: str, encoding: str | None, day_first: bool | None, zone: tzinfo
) -> Chat | None:
    if is_discord(opening):
        return read_discord(file, encoding)
    if is_telegram(opening):
        return read_telegram(file, encoding, zone)
    return read_whatsapp(file, encoding, day_first, zone) if is_whatsapp(opening) else None
