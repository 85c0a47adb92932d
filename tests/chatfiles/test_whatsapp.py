from datetime import UTC, datetime

import pytest

from chatfiles import Attachment, read_chats
from tablefiles import TableError
from tests.chat_exports import picture

ANDROID = """\
31/12/2024, 18:00 - Messages and calls are end-to-end encrypted. Tap to learn more.
31/12/2024, 18:01 - Maria changed the subject from "Us: two" to "Memes"
31/12/2024, 18:30 - Maria: IMG-20241231-WA0001.jpg (file attached)
Monday again
for @306912345678
31/12/2024, 18:31 - +30 691 234 5678: <Media omitted>
31/12/2024, 18:32 - Maria: STK-20241231-WA0002.webp (file attached)
31/12/2024, 18:33 - Maria: This message was deleted
31/12/2024, 18:34 - Maria: see example.com (really good) <This message was edited>
"""
IPHONE = """\
[31/12/2024, 18:00:00] Memes: \u200eMessages and calls are end-to-end encrypted.\r
\u200e[31/12/2024, 18:30:00] ~\u202fMaria: Monday again
for @306912345678 \u200e<attached: 00000003-PHOTO-2024-12-31-18-30-00.jpg>\r
\u200e[31/12/2024, 18:31:00] \u202a+30\u00a0691\u00a0234\u00a05678\u202c: \u200eimage omitted\r
\u200e[31/12/2024, 18:32:00] Maria: \u200e<attached: 00000005-STICKER-2024-12-31-18-32-00.webp>\r
[31/12/2024, 18:33:00] Maria: \u200eThis message was deleted.\r
[31/12/2024, 18:34:00] Maria: see example.com (really good) \u200e<This message was edited>\r
"""
IN_GERMAN = {
    "file attached": "Datei angehängt",
    "Media omitted": "Medien ausgeschlossen",
    "attached:": "Anhang:",
    "image omitted": "Bild weggelassen",
}


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "WhatsApp Chat with Memes.txt").write_bytes(text.encode())
        [chat] = read_chats(tmp_path, **options)
        return chat

    return read


@pytest.mark.parametrize("words", [{}, IN_GERMAN])
@pytest.mark.parametrize(
    ("text", "name"),
    [(ANDROID, "IMG-20241231-WA0001.jpg"), (IPHONE, "00000003-PHOTO-2024-12-31-18-30-00.jpg")],
    ids=["Android", "iPhone"],
)
def test_both_phones_give_the_same_chat_in_any_language(read, tmp_path, text, name, words):
    file = tmp_path / picture(tmp_path, name, 1)
    for english, other in words.items():
        text = text.replace(english, other)
    chat = read(text)
    assert (chat.name, chat.stickers) == ("Memes", 1)
    assert [(m.sent.minute, m.author.key, m.text, m.attachments) for m in chat.messages] == [
        (30, "whatsapp:Maria", "Monday again\nfor @…", (Attachment(file),)),
        (31, "whatsapp:306912345678", "", (Attachment(None),)),
        (34, "whatsapp:Maria", "see example.com (really good)", ()),
    ]


@pytest.mark.parametrize(
    "start",
    [
        "13/02/2024, 18:05 - ",
        "2/13/24, 6:05\u202fPM - ",
        "13/2/24, 6:05 μ.μ. - ",
        "13/2/24 6:05 p.\u00a0m. - ",
        "13.02.24, 18.05 - ",
        "13-02-2024 18:05 - ",
        "2024-02-13, 18:05 - ",
        "2024/2/13 下午6:05 - ",
        "13/02/2024 à 18:05 - ",
        "[13/2/24, 6:05:00 ΜΜ] ",
        "[2/13/24 6:05:00\u202fPM] ",
    ],
)
def test_a_time_is_read_as_any_locale_writes_it(read, start):
    [message] = read(f"{start}Maria: Hi - there: you").messages
    assert (message.sent, message.text) == (
        datetime(2024, 2, 13, 18, 5, tzinfo=UTC),
        "Hi - there: you",
    )


def test_midnight_and_noon(read):
    chat = read("2/13/24, 12:05 AM - Maria: Late\n2/13/24, 12:05 PM - Maria: Lunch")
    assert [message.sent.hour for message in chat.messages] == [0, 12]


def test_the_order_of_day_and_month_is_never_guessed(read):
    doubtful = "1/2/24, 18:05 - Maria: Hi\n"
    assert "--dates" in read(doubtful).date_problem
    for chat in (
        read(doubtful, day_first=False),
        read(doubtful + "1/13/24, 18:05 - Maria: Later"),
        read(doubtful + "1/2/24, 18:06 - Maria: IMG-20240102-WA0001.jpg (file attached)"),
    ):
        assert (chat.messages[0].sent.month, chat.date_problem) == (1, "")


def test_lines_pasted_from_another_phone_stay_text(read):
    pasted = "She wrote:\n[30/12/2024, 10:00:00] Eleni: No"
    assert [m.text for m in read(f"31/12/2024, 18:05 - Maria: {pasted}").messages] == [pasted]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("31/02/2024, 18:05 - A: Hi", "Line 1 has the date"),
        ("13/2/24, 6:05 ÖS - A: Hi", "24 hours"),
    ],
)
def test_a_time_that_cannot_be_read_is_named(read, line, cause):
    with pytest.raises(TableError, match=cause):
        read(line)
