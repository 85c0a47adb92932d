import json
from datetime import UTC, datetime

import pytest

from chatfiles import Attachment, Author, read_chats
from tablefiles import TableError, limits
from tests.chat_exports import NOT_INCLUDED, liked, picture, said, telegram_export


def test_telegram_gives_what_people_sent(tmp_path):
    video = picture(tmp_path, "video_files/cat.jpg", 1)
    thumbnail = picture(tmp_path, "video_files/cat_thumb.jpg", 1)
    formatted = ["Look ", {"type": "bold", "text": "here"}]
    messages = [
        {"id": 1, "type": "service", "action": "edit_group_photo", "photo": 1},
        said(2, "Maria", formatted, file=video, thumbnail=thumbnail, reactions=liked(2, 1)),
        said(3, None, "Gone", reply_to_message_id=2),
        said(4, "Maria", file="stickers/a.webp", media_type="sticker"),
        said(5, "Maria", photo=NOT_INCLUDED, media_spoiler=True),
        said(6, "Maria", "Elsewhere", reply_to_message_id=2, reply_to_peer_id="channel7"),
        said(7, "Maria", photo=2, self_destruct_period_seconds=10),
        {"id": 8, "type": "unsupported"},
    ]
    [chat] = read_chats(telegram_export(tmp_path, messages))
    assert (chat.app, chat.id, chat.name, chat.stickers) == ("Telegram", "42", "Meme club", 1)
    assert [(m.id, m.text, m.attachments, m.reply_to, m.reactions) for m in chat.messages] == [
        ("2", "Look here", (Attachment(tmp_path / video),), "", 3),
        ("3", "Gone", (), "2", 0),
        ("5", "", (Attachment(None, is_spoiler=True),), "", 0),
        ("6", "Elsewhere", (), "", 0),
    ]
    assert chat.messages[0].sent == datetime(2024, 1, 1, 2, tzinfo=UTC)
    assert [m.author for m in chat.messages[:2]] == [Author("telegram:490", "Maria"), None]


def test_an_older_telegram_export_has_the_same_authors(tmp_path):
    old = said(1, "Maria", "Hi") | {"date_unixtime": None, "from_id": 490}
    [chat] = read_chats(telegram_export(tmp_path, [old]))
    assert chat.messages[0].author == Author("telegram:490", "Maria")
    assert chat.messages[0].sent == datetime(2024, 1, 1, 2, tzinfo=UTC)


def test_telegrams_own_escapes_are_understood(tmp_path):
    file = telegram_export(tmp_path, [said(1, "Maria", "TEXT")]) / "result.json"
    file.write_text(file.read_text().replace("TEXT", r"a\x1Bb C:\\x41 \x00c"))
    assert read_chats(file)[0].messages[0].text == "a\x1bb C:\\x41 c"


def test_a_long_export_is_read_in_pieces_and_needs_no_name(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ROW_CHARACTERS", 100_000)
    messages = [said(number, "Maria", "Ha " * 100) for number in range(500)]
    (tmp_path / "a.json").write_text(json.dumps({"id": 1, "messages": messages}))
    [chat] = read_chats(tmp_path)
    assert (chat.id, chat.name, len(chat.messages)) == ("1", "", 500)


def test_an_export_cannot_name_a_file_outside_its_folder(tmp_path):
    private = tmp_path / picture(tmp_path, "private.png", 1)
    (tmp_path / "chat").mkdir()
    (tmp_path / "chat/link.png").symlink_to(private)
    names = ["../private.png", str(private), "link.png", "x" * 5000, "a\0b"]
    messages = [said(number, "Maria", photo=name) for number, name in enumerate(names)]
    [chat] = read_chats(telegram_export(tmp_path / "chat", messages))
    assert [message.attachments for message in chat.messages] == [(Attachment(None),)] * 5


def posted(number, content="", kind="Default", user=None, **more):
    return {
        "id": str(number),
        "type": kind,
        "timestamp": "2024-01-01T12:30:00.123+02:00",
        "content": content,
        "author": user or {"id": "9", "name": "maria_k", "nickname": "Maria"},
        "attachments": [],
        "embeds": [],
        "reactions": [],
        **more,
    }


def discord_export(path, messages):
    export = {"guild": {"id": "1"}, "channel": {"id": "2", "name": "memes"}, "messages": messages}
    path.write_text(json.dumps(export, indent=2))


def test_discord_gives_what_people_sent(tmp_path):
    cat = tmp_path / picture(tmp_path, "memes.json_Files/cat-1A2B.png", 1)
    files = [
        {"url": r"memes.json_Files\cat-1A2B.png", "fileName": "SPOILER_cat.png"},
        {"url": r"C:\Exports\memes.json_Files\cat-1A2B.png", "fileName": "cat.png"},
        {"url": "https://cdn.example/memes.json_Files/cat-1A2B.png", "fileName": "cat.png"},
    ]
    messages = [
        posted(1, "Joined the server.", "GuildMemberJoin"),
        posted(2, "Cats", attachments=files, reactions=[{"count": 4}, {"count": 1}]),
        posted(3, "Ha", "Reply", {"id": "8", "name": "nikos"}, reference={"messageId": "2"}),
        posted(4, embeds=[{"thumbnail": files[0]}], user={"id": "7", "name": "Deleted User"}),
        posted(
            5,
            reference={"type": "Forward", "messageId": "2"},
            forwardedMessage={"content": "Seen elsewhere", "attachments": files[1:2]},
        ),
    ]
    discord_export(tmp_path / "memes.json", messages)
    [chat] = read_chats(tmp_path)
    assert [(m.text, m.attachments, m.reply_to, m.reactions) for m in chat.messages] == [
        ("Cats", (Attachment(cat, is_spoiler=True), Attachment(cat), Attachment(None)), "", 5),
        ("Ha", (), "2", 0),
        ("", (), "", 0),
        ("Seen elsewhere", (Attachment(cat),), "", 0),
    ]
    assert [m.author and m.author.name for m in chat.messages] == ["Maria", "nikos", None, "Maria"]
    assert chat.messages[0].sent == datetime(2024, 1, 1, 10, 30, 0, 123000, tzinfo=UTC)


def test_every_part_of_an_export_is_read_but_not_a_chat_that_was_sent_in_it(tmp_path):
    (tmp_path / "files").mkdir()
    discord_export(tmp_path / "files/sent.json", [posted(9, "Another chat")])
    discord_export(
        tmp_path / "a.json", [posted(1, "One", attachments=[{"url": "files/sent.json"}])]
    )
    discord_export(tmp_path / "a [part 2].json", [posted(2, "Two")])
    assert sorted(m.text for chat in read_chats(tmp_path) for m in chat.messages) == ["One", "Two"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", '{"type": "private_group", "messages": [{"id": 1,', "cut short"),
        ("a.json", '{"type": "private_group", "messages": [{"type": "message"}]}', "Message 1 of"),
        ("a.json", '// Ours\n{"type": "private_group", "messages": []}', "damaged"),
        ("a.json", '{"channel": {}, "messages": [7]}', "Message 1 of"),
        ("result.json", '{"about": "Here is", "chats": {"list": []}}', "whole Telegram account"),
        ("messages.html", '<title>Exported Data</title><div class="page_wrap">', "as JSON"),
        ("a.html", "<!DOCTYPE html><style>.preamble {}</style>", "as JSON"),
        ("a.csv", "AuthorID,Author,Date,Content,Attachments,Reactions\n", "as JSON"),
        ("a.txt", "=" * 62 + "\nGuild: Friends\n", "as JSON"),
    ],
)
def test_an_export_that_cannot_be_read_says_why(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(TableError, match=cause):
        read_chats(tmp_path)


def test_a_list_of_texts_is_not_a_chat(tmp_path):
    (tmp_path / "a.json").write_text('{"messages": [{"id": 1, "type": "pun", "text": "Hi"}]}')
    assert read_chats(tmp_path) == []
