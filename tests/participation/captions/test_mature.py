"""However a picture gets its mature mark, its captions get it too."""

import pytest

from content.models import Item
from participation.captions.drawing import Caption
from participation.captions.posting import post_caption
from participation.moderation import decisions, log
from participation.moderation.merging import merge
from tests.cast import client_of, make_item
from voting.deleting import delete_items


@pytest.fixture
def caption(original, member):
    return post_caption(original, Caption.bar("A"), member).item


def mature():
    return set(Item.objects.filter(mature=True))


def test_a_moderators_mark_reaches_the_captions_until_it_is_undone(
    original, caption, member, moderator
):
    already = post_caption(original, Caption.bar("B"), member).item
    on_a_caption = post_caption(caption, Caption.bar("C"), member).item
    Item.objects.filter(pk=already.pk).change(mature=True)
    action = decisions.mark_mature(original, moderator)
    assert mature() == {original, caption, already, on_a_caption}
    log.undo(action.pk, moderator)
    assert mature() == {already}


def test_the_authors_mark_reaches_the_captions(original, caption, member):
    Item.objects.filter(pk=original.pk).change(uploader=member)
    typed = {"title": original.title, "mature": "on"}
    client_of(member).post(f"/i/{original.pk}/edit/", typed)
    assert mature() == {original, caption}


def test_the_admins_mark_reaches_the_captions(original, caption, admin_client):
    typed = {"subject": original.subject_id, "title": original.title, "mature": "on"}
    admin_client.post(f"/admin/content/item/{original.pk}/change/", typed)
    assert mature() == {original, caption}


@pytest.mark.parametrize("step", [1, -1], ids=["the mature one is kept", "the other is kept"])
def test_a_merge_with_a_mature_twin_marks_the_captions_until_it_is_undone(
    original, caption, moderator, step
):
    twin = make_item(original.subject, mature=True)
    action = merge(*[original.pk, twin.pk][::step], moderator)
    assert caption in mature()
    log.undo(action.pk, moderator)
    assert mature() == {twin}


def test_a_mark_reaches_the_captions_of_a_deleted_repost(original, caption, moderator):
    kept = make_item(original.subject)
    merge(original.pk, kept.pk, moderator)
    delete_items([original.pk])
    decisions.mark_mature(kept, moderator)
    assert mature() == {kept, caption}


def test_a_mark_reaches_a_caption_that_is_being_drawn(original, member, moderator):
    as_the_request_read_it = Item.objects.get(pk=original.pk)
    decisions.mark_mature(original, moderator)
    assert post_caption(as_the_request_read_it, Caption.bar("A"), member).item in mature()
