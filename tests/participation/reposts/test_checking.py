from PIL import ImageOps

from content.models import Item, Status
from participation.reposts.check import (
    flag_reposts,
    likely_originals,
    remember_picture,
    resembles_removed,
)
from participation.reposts.models import Suspicion
from participation.reposts.pictures import mark_removed
from tests.cast import make_item
from tests.drawings import drawing
from tests.retellings import BAKER, LIGHTHOUSE, LIGHTHOUSE_RETOLD, OTHER_LIGHTHOUSE
from voting.deleting import delete_items


def make_picture(subject, picture, **fields):
    item = make_item(subject, "Look", "", kind="picture", media_file="a.png", **fields)
    remember_picture(item.pk, picture)
    return item


def edited(picture):
    return ImageOps.expand(ImageOps.mirror(picture), 30)


def test_a_member_is_shown_the_earlier_telling(jokes):
    original = make_item(jokes, "Shadows", LIGHTHOUSE)
    make_item(jokes, "Holiday", OTHER_LIGHTHOUSE)
    assert likely_originals("The gull", LIGHTHOUSE_RETOLD) == [original]
    assert likely_originals("Bread", BAKER) == []
    assert likely_originals("Shadows", LIGHTHOUSE, exclude=original.pk) == []


def test_a_member_is_shown_the_earlier_picture(jokes):
    make_picture(jokes, drawing(1))
    assert likely_originals("Look", "", drawing(2)) == []
    original = make_picture(jokes, drawing(2))
    assert likely_originals("", "", edited(drawing(2))) == [original]
    remember_picture(original.pk, drawing(3))
    assert likely_originals("", "", drawing(2)) == []


def test_a_member_is_not_shown_what_waits_but_moderators_are_told(jokes):
    text = make_item(jokes, body=BAKER, status=Status.WAITING)
    picture = make_picture(jokes, drawing(1), status=Status.WAITING)
    assert likely_originals("", BAKER) == likely_originals("", "", drawing(1)) == []
    again = [make_item(jokes, body=BAKER).pk, make_picture(jokes, drawing(1)).pk]
    assert flag_reposts(again) == {again[0]: text.pk, again[1]: picture.pk}


def test_an_import_is_checked_against_its_own_earlier_rows(jokes, django_assert_max_num_queries):
    bodies = [LIGHTHOUSE, BAKER, LIGHTHOUSE_RETOLD, *(f"Word{n} thing{n}" for n in range(50))]
    ids = [make_item(jokes, f"Title{n}", body).pk for n, body in enumerate(bodies)]
    with django_assert_max_num_queries(35):
        assert flag_reposts(ids) == {ids[2]: ids[0]}
    assert [*Suspicion.objects.open().values_list("item", "original")] == [(ids[2], ids[0])]


def test_different_pictures_with_one_title_are_not_reposts(jokes):
    assert flag_reposts([make_picture(jokes, drawing(seed)).pk for seed in range(3)]) == {}


def test_an_edit_can_clear_a_suspicion_but_not_revive_a_dismissed_one(jokes):
    _, edited_item, dismissed = (make_item(jokes, body=BAKER) for _ in range(3))
    flag_reposts([edited_item.pk, dismissed.pk])
    Suspicion.objects.filter(pk=dismissed.pk).update(dismissed=True)
    Item.objects.filter(pk=edited_item.pk).change(body=LIGHTHOUSE)
    flag_reposts([edited_item.pk, dismissed.pk])
    assert not Suspicion.objects.open().exists()


def test_a_removed_picture_is_recognised_even_after_its_item_is_deleted(jokes):
    removed, withdrawn = make_picture(jokes, drawing(1)), make_picture(jokes, drawing(2))
    mark_removed([removed.pk])
    delete_items([removed.pk, withdrawn.pk])
    assert resembles_removed(edited(drawing(1)))
    assert not resembles_removed(drawing(2))


def test_undoing_a_removal_clears_the_picture(jokes):
    item = make_picture(jokes, drawing(1))
    mark_removed([item.pk])
    assert resembles_removed(drawing(1))
    mark_removed([item.pk], removed=False)
    assert not resembles_removed(drawing(1))
