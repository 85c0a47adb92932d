"""Writes small chat exports, in the shapes that the exporters write."""

import json
import zipfile

from tests.drawings import drawing

NOT_INCLUDED = "(File not included. Change data exporting settings to download.)"
NEW_YEAR = 1704067200  # 2024-01-01 00:00 UTC


def picture(folder, name, seed):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    drawing(seed).save(folder / name)
    return name


def said(number, author, text="", **more):
    """A Telegram message, sent `number` hours into 2024."""
    return {
        "id": number,
        "type": "message",
        "date": "2024-01-01T02:00:00",
        "date_unixtime": str(NEW_YEAR + 3600 * number),
        "from": author,
        "from_id": f"user{sum(map(ord, author or ''))}",
        "text": text,
        **more,
    }


def telegram_export(folder, messages):
    """A photo given as a number becomes the drawing with that seed."""
    folder.mkdir(parents=True, exist_ok=True)
    messages = [
        each | {"photo": picture(folder, f"photos/photo_{each['id']}.jpg", each["photo"])}
        if isinstance(each.get("photo"), int)
        else each
        for each in messages
    ]
    chat = {"name": "Meme club", "type": "private_supergroup", "id": 42, "messages": messages}
    (folder / "result.json").write_text(json.dumps(chat, indent=1, ensure_ascii=False), "utf-8")
    return folder


def liked(*counts):
    return [{"type": "emoji", "count": count, "emoji": "😂"} for count in counts]


MEME_CLUB = [
    said(1, "Maria K", "Monday again", photo=1, reactions=liked(3, 2)),
    said(2, "Nikos", "So true", reply_to_message_id=1),
    said(3, "Maria K", "I knew you would say so", reply_to_message_id=2),
    said(4, "Eleni", "Who is coming tonight?"),
    said(5, "Nikos", "Me", reply_to_message_id=4),
    said(6, "+30 691 234 5678", photo=2, reactions=liked(9)),
    said(7, "Nikos", photo=NOT_INCLUDED),
    said(8, "Eleni", "What was it?", reply_to_message_id=7),
]


def zipped(folder):
    path = folder.with_suffix(".zip")
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in folder.rglob("*"):
            archive.write(file, file.relative_to(folder.parent))
    return path
