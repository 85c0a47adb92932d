from datetime import UTC, datetime

import pytest
from django.core.management import CommandError

from content.comments.models import Comment
from content.models import Item, Subject
from members.models import Access, Member, SiteSettings
from members.unclaimed import claim
from members.visitors import visitor_of
from participation.accounts.forgetting import forget
from participation.imports.authors import hand_over
from participation.imports.models import Import, ImportedAuthor, ImportedMessage
from participation.inbox.models import Notice
from tests.cast import PASSWORD, client_of, visitor_behind, vote
from tests.chat_exports import MEME_CLUB, liked, picture, said, telegram_export, zipped
from voting.ballot import cast
from voting.deleting import delete_items
from voting.models import Vote

LATER = [
    said(20, "Nikos", "A new one", photo=3),
    said(21, "Eleni", "Still true", reply_to_message_id=3),
]


@pytest.fixture
def bring(run, tmp_path):
    def bring(messages, *options):
        folder = telegram_export(tmp_path / "chat", messages)
        return run("import_items", folder, "--subject", "Memes", "--public", *options)

    return bring


def posts():
    return list(Item.objects.order_by("pk").values_list("title", "uploader__username"))


def comments():
    rows = Comment.objects.order_by("created")
    return list(rows.values_list("item__title", "author__username", "text"))


def names():
    return sorted(Member.objects.values_list("username", flat=True))


@pytest.mark.parametrize("shape", [lambda folder: folder, zipped, lambda f: f / "result.json"])
def test_pictures_become_items_and_replies_comments(run, tmp_path, client, settings, shape):
    export = shape(telegram_export(tmp_path / "chat", MEME_CLUB))
    output = run("import_items", export, "--subject", "Memes", "--public")
    assert posts() == [("Monday again", "Maria_K"), ("Picture", "friend")]
    assert comments() == [
        ("Monday again", "Nikos", "So true"),
        ("Monday again", "Maria_K", "I knew you would say so"),
    ]
    assert Comment.objects.earliest("created").created == datetime(2024, 1, 1, 2, tzinfo=UTC)
    first, second = Comment.objects.order_by("created")
    assert (first.parent, second.parent, first.item.comment_count) == (None, first, 2)
    assert names() == ["Maria_K", "Nikos", "friend"]
    assert not Member.objects.filter(is_unclaimed=False).exists()
    assert "The export left out 1 file." in output
    shown = client.get(f"/api/items/{Item.objects.earliest('pk').pk}").json()
    assert (shown["posted"], shown["votes"]) == ("2024-01-01T01:00:00Z", 0)
    assert not Vote.objects.exists()
    assert not Notice.objects.exists()
    assert not any((settings.DATA_FOLDER / "unpacked").iterdir())


@pytest.mark.parametrize("access", Access)
def test_a_chat_is_private_until_the_operator_says_otherwise(run, tmp_path, access):
    SiteSettings(access=access).save()
    command = ("import_items", telegram_export(tmp_path / "chat", MEME_CLUB), "--subject", "Memes")
    if access == Access.PRIVATE:
        assert "2 added" in run(*command)
    else:
        with pytest.raises(CommandError, match="--public"):
            run(*command)
        assert not any(model.objects.exists() for model in (Item, Subject, Member, Import))


def test_texts_come_when_asked_for(bring):
    assert "Texts, which --texts imports: 2." in bring(MEME_CLUB)
    bring(MEME_CLUB, "--texts")
    text = Item.objects.get(kind="text")
    assert (text.body, text.uploader.username) == ("Who is coming tonight?", "Eleni")
    assert [comment.text for comment in text.comments.all()] == ["Me"]


def test_captions_spoilers_and_other_files(bring, tmp_path):
    (tmp_path / "chat").mkdir()
    (tmp_path / "chat/rent.pdf").write_bytes(b"%PDF")
    (tmp_path / "chat/cut.jpg").write_bytes(b"")
    output = bring(
        [
            said(1, "Maria", "Two\nlines", photo=1, media_spoiler=True),
            said(2, "Maria", file="rent.pdf"),
            said(3, "Nikos", photo="cut.jpg"),
            said(4, "Eleni", "Broken", reply_to_message_id=3),
        ]
    )
    assert list(Item.objects.values_list("body", "mature")) == [("Two\nlines", True)]
    assert "not pictures, sound or video: 1." in output
    assert "Refused message 3, cut.jpg: This file is empty." in output
    assert names() == ["Maria"]


@pytest.mark.parametrize("overlap", [MEME_CLUB, []], ids=["whole", "only the new days"])
def test_a_later_export_adds_only_what_is_new(bring, overlap):
    bring(MEME_CLUB)
    Item.objects.filter(title="Monday again").change(title="Edited", fingerprint="other")
    assert "1 added (0 of them" in bring(overlap + LATER)
    assert [title for title, _ in posts()] == ["Edited", "Picture", "A new one"]
    assert comments()[2:] == [("Edited", "Eleni", "Still true")]
    assert "Comments: 0 added" in bring(MEME_CLUB + LATER)
    assert Import.objects.count() == 2


def test_a_later_export_brings_the_files_that_were_left_out_and_new_reactions(bring):
    bring(MEME_CLUB)
    bring([MEME_CLUB[0] | {"reactions": liked(12)}, said(7, "Nikos", photo=3), MEME_CLUB[7]])
    assert list(Item.objects.order_by("pk").values_list("reactions", flat=True)) == [12, 9, 0]
    assert comments()[-1] == ("Picture", "Eleni", "What was it?")


def test_what_was_deleted_does_not_come_back(bring):
    bring([*MEME_CLUB, said(9, "Nikos", "Nice", reply_to_message_id=6)])
    Comment.objects.get(text="Nice").delete()
    delete_items([Item.objects.get(title="Monday again").pk])
    bring([*MEME_CLUB, said(9, "Nikos", "Nice", reply_to_message_id=6), LATER[1]])
    assert (posts(), comments()) == ([("Picture", "friend")], [])


def test_an_erased_author_stays_out_of_later_exports(bring, admin_client, run_jobs):
    bring(MEME_CLUB)
    nikos = Member.objects.get(username="Nikos")
    erase = f"/admin/members/member/{nikos.pk}/delete/"
    assert erase in admin_client.get("/admin/imports/importedauthor/").text
    admin_client.post(erase, {"post": "yes"})
    run_jobs()
    assert "erased or banned" in bring(MEME_CLUB + LATER)
    assert "Nikos" not in names()
    assert [text for *_, text in comments()] == ["I knew you would say so", "Still true"]
    assert len(posts()) == 2


def test_an_author_never_becomes_a_member_who_merely_has_the_name(bring, member):
    bring([said(1, member.username, photo=1)])
    assert posts() == [("Picture", "member-2")]


def test_later_posts_follow_a_claimed_name(bring):
    bring(MEME_CLUB)
    claim(Member.objects.get(username="Nikos"), PASSWORD, username="Nick")
    bring(LATER)
    assert posts()[-1] == ("A new one", "Nick")


def test_an_author_with_an_account_gets_their_posts_and_loses_their_votes_on_them(
    bring, member, admin_client
):
    bring(MEME_CLUB)
    for item in Item.objects.all():
        cast(visitor_behind(client_of(member), member), item, 10)
    author = ImportedAuthor.objects.get(member__username="Maria_K")
    page = f"/admin/imports/importedauthor/{author.pk}/change/"
    assert "No other member" in admin_client.post(page, {"account": "Maria_K"}).text
    admin_client.post(page, {"account": "MEMBER"})
    assert admin_client.post(page, {"account": "admin"}).status_code == 403
    bring([said(30, "Maria K", "Again", photo=4)])
    assert posts() == [("Monday again", "member"), ("Picture", "friend"), ("Again", "member")]
    assert member.comments.count() == 1
    assert Vote.objects.get().item.title == "Picture"
    assert "Maria_K" not in names()


def test_someone_who_took_over_an_author_and_is_forgotten_stays_out(bring, member):
    bring(MEME_CLUB)
    hand_over(Member.objects.get(username="Nikos"), member)
    forget(visitor_of(member))
    bring(LATER)
    assert len(posts()) == 2


def test_undoing_takes_comments_and_unclaimed_authors_and_the_chat_can_come_again(bring, run):
    bring(MEME_CLUB)
    bring(LATER)
    before = posts(), comments()
    first, second = Import.objects.order_by("pk")
    run("undo_import", second.pk)
    assert (len(posts()), len(comments()), names()) == (2, 2, ["Maria_K", "Nikos", "friend"])
    bring(LATER)
    run("undo_import", first.pk)
    assert (posts(), comments(), names()) == ([("A new one", "Nikos")], [], ["Nikos"])
    bring(MEME_CLUB + LATER)
    assert (sorted(posts()), comments()) == (sorted(before[0]), before[1])
    claim(Member.objects.get(username="Eleni"), PASSWORD)
    for record in Import.objects.all():
        run("undo_import", record.pk)
    assert names() == ["Eleni"]
    assert not any(model.objects.exists() for model in (Item, Subject, ImportedMessage))


def test_a_whatsapp_chat_is_known_again_from_another_phone(run, tmp_path):
    android, iphone = tmp_path / "android", tmp_path / "iphone"
    name = picture(android, "IMG-20240102-WA0001.jpg", 1)
    (android / "chat.txt").write_text(f"1/2/24, 6:30 PM - +1 555 010 9999: {name} (file attached)")
    name = picture(iphone, "00000007-PHOTO-2024-01-02-20-30-11.jpg", 1)
    (iphone / "_chat.txt").write_text(f"[02/01/2024, 20:30:11] Maria: Hi <attached: {name}>")
    for folder in (android, iphone):
        run("import_items", zipped(folder), "--subject", "Memes", "--public")
    assert posts() == [("Picture", "friend")]
    assert Item.objects.get().created == datetime(2024, 1, 2, 18, 30, tzinfo=UTC)


def test_a_chat_without_its_files_says_how_many_are_missing(load):
    chat = "1/2/24, 18:30 - Maria: <Media omitted>\n1/2/24, 18:31 - Maria: Did it arrive?"
    with pytest.raises(CommandError, match="left out 1 file"):
        load("items", chat, "--public", name="chat.txt")
    with pytest.raises(CommandError, match="--dates"):
        load("items", chat, "--public", "--texts", name="chat.txt")
    load("items", chat, "--public", "--texts", "--dates", "day-first", name="chat.txt")
    assert Item.objects.get().created.month == 2


def test_reactions_order_the_best_list_until_there_are_votes(bring, client):
    def listed(order):
        found = client.get(f"/api/items?subject=memes&order={order}").json()["results"]
        return [(item["title"], item["votes"]) for item in found]

    bring([*MEME_CLUB, *LATER])
    assert (listed("best"), listed("worst")) == ([("Picture", 0), ("Monday again", 0)], [])
    assert "No votes yet · 9 reactions in the chat" in client.get("/s/memes/best/").text
    vote(Item.objects.get(title="A new one"), 7, 7, 7)
    vote(Item.objects.get(title="Picture"), 5, 5, 5)
    assert listed("best") == [("A new one", 3), ("Monday again", 0), ("Picture", 3)]
