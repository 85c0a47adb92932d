import pytest
from django.test import Client

from content.models import Item, Status
from directory.classifying import NEW, file_by_machine, has_new_documents
from participation.moderation.models import Action
from participation.posting.reading import set_picture_text
from tests.cast import client_of, make_item

MISREAD, RIGHT = "MY DIFT STARTS\r\nNEXT YEAR FOR SURE", "MY DIET STARTS\nNEXT YEAR FOR SURE"


@pytest.fixture
def item(everything, member):
    item = make_item(everything, "", "", kind="picture", media_file="a.png", uploader=member)
    set_picture_text(item, MISREAD.replace("\r", ""))
    return item


def correct(client, item, words=RIGHT, before=MISREAD):
    response = client.post(f"/i/{item.pk}/words/", {"words": words, "before": before})
    item.refresh_from_db()
    return response


def test_the_authors_correction_reaches_search_and_the_title_even_on_a_double_click(author, item):
    assert "MY DIFT STARTS" in author.get(f"/i/{item.pk}/words/").text
    assert [correct(author, item).status_code for _ in range(2)] == [302, 302]
    assert (item.picture_text, item.title, item.status) == (RIGHT, "MY DIET STARTS", "published")
    assert Client().get("/api/search?q=diet").json()["results"][0]["words"] == RIGHT
    assert not Action.objects.exists()


def test_a_moderators_correction_is_logged(moderator, item):
    correct(client_of(moderator), item, words="")
    assert (item.picture_text, item.title) == ("", "Picture")
    assert "corrected a picture" in client_of(moderator).get("/moderation/log/").text


def test_a_newcomers_correction_waits_for_approval(newcomer, item):
    Item.objects.filter(pk=item.pk).change(uploader=newcomer)
    correct(client_of(newcomer), item)
    assert item.status == Status.WAITING


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"before": ""}, "changed since"),
        ({"words": "ha" * 3000}, "too long"),
        ({"words": "a\0b"}, "Null characters"),
    ],
)
def test_a_refused_correction_says_why_and_changes_nothing(author, item, changes, message):
    assert message in correct(author, item, **changes).text
    assert "DIFT" in item.picture_text


def test_a_removed_item_cannot_be_corrected(author, item):
    Item.objects.filter(pk=item.pk).change(status=Status.REMOVED)
    assert "can no longer be edited" in correct(author, item).text


@pytest.mark.parametrize("typed", ["Picture", "MY DIFT STARTS"])
def test_an_edit_keeps_the_title_that_was_read_even_from_a_form_opened_before(author, item, typed):
    author.post(f"/i/{item.pk}/edit/", {"title": typed, "source": "My aunt"})
    item.refresh_from_db()
    assert (item.source, item.title, item.untitled) == ("My aunt", "MY DIFT STARTS", True)


def test_new_words_have_the_classifier_file_the_picture_again(author, item):
    file_by_machine(NEW)
    assert not has_new_documents()
    correct(author, item)
    assert has_new_documents()


def test_a_typed_title_stays(author, item):
    author.post(f"/i/{item.pk}/edit/", {"title": "Resolve"})
    correct(author, item)
    assert (item.title, item.picture_text) == ("Resolve", RIGHT)
