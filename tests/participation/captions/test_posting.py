import pytest
from django.core.exceptions import ValidationError

from content.models import Item, Status
from content.reading.models import text_boxes, unread_items
from participation.captions.drawing import Caption
from participation.captions.posting import post_caption
from voting.deleting import delete_items

CAPTION = Caption("When you zoom in for hours", "Και είναι το ίδιο")


def test_a_caption_is_posted_with_its_words_and_its_credit(original, member):
    item = post_caption(original, CAPTION, member).item
    assert (item.caption_of, item.source, item.uploader) == (original, "The maths club", member)
    assert item.picture_text == "When you zoom in for hours\nΚαι είναι το ίδιο"
    assert item.untitled
    assert "ίδιο" not in item.title
    assert (item.width, item.height) == (640, 480)
    assert text_boxes(item.pk)
    assert item not in unread_items()


def test_the_same_caption_is_posted_once(original, member):
    first, second = (post_caption(original, CAPTION, member) for _ in range(2))
    assert (second.item, second.duplicate) == (first.item, True)
    assert not post_caption(original, Caption.bar("Another"), member).duplicate


def test_what_hides_the_original_hides_its_captions(original, member):
    Item.objects.filter(pk=original.pk).change(mature=True, picture_text="spiders")
    item = post_caption(Item.objects.get(pk=original.pk), CAPTION, member).item
    assert item.mature
    assert "spiders" in item.text


@pytest.mark.parametrize("text", ["", " \n", "😂", "\0", "x" * 201])
def test_an_unusable_caption_is_refused(original, member, text):
    with pytest.raises(ValidationError):
        post_caption(original, Caption.bar(text), member)


def test_a_picture_that_was_removed_meanwhile_is_not_posted_again(original, member):
    Item.objects.filter(pk=original.pk).change(status=Status.REMOVED)
    with pytest.raises(ValidationError, match="no longer here"):
        post_caption(original, CAPTION, member)
    assert Item.objects.count() == 1


def test_a_caption_outlives_its_original(original, member):
    item = post_caption(original, CAPTION, member).item
    delete_items([original.pk])
    assert Item.objects.get(pk=item.pk).caption_of is None
