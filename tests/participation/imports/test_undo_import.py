import pytest
from django.core.management import CommandError

from content.models import Item, Status, Subject
from directory.models import Topic
from members.models import Visitor
from participation.imports.models import Import
from tests.cast import make_item, vote
from voting.models import Vote


def test_imports_are_listed(run, load, two_items):
    load("votes", "visitor,item,vote\nann,a,5\nann,b,5\nbob,a,5")
    items, votes = run("undo_import").splitlines()
    assert "2 items in Jokes" in items
    assert "3 votes in Jokes" in votes


def test_undoing_items_takes_the_subject_and_topics_that_came_with_them(run, load):
    load("items", "body,category\nThe cat left a review,Animals/Cats")
    load("items", "body\nI cooked too much rice")
    for record in Import.objects.order_by("pk"):
        run("undo_import", record.pk)
    assert not any(model.objects.exists() for model in (Item, Subject, Topic, Import))


def test_undoing_items_leaves_what_was_there_before(run, load, two_items):
    load("items", "id,title,body\nc,Cats,The cat left a review\nd,New,Quite a new joke")
    run("undo_import", Import.objects.latest("pk").pk)
    assert list(Item.objects.order_by("pk")) == two_items


def test_an_item_that_was_merged_into_an_imported_one_comes_back(run, two_items):
    cats = two_items[0]
    imported, unapproved = (
        make_item(cats.subject, status=Status.MERGED, merged_into=cats, status_before_merge=status)
        for status in (Status.PUBLISHED, Status.WAITING)
    )
    run("undo_import", Import.objects.get().pk)
    assert list(Item.objects.published()) == [imported]
    assert Item.objects.get(status=Status.WAITING) == unapproved


def test_items_with_votes_go_only_when_asked(run, two_items):
    vote(two_items[0], 8)
    number = Import.objects.get().pk
    with pytest.raises(CommandError, match="--with-votes"):
        run("undo_import", number)
    assert Item.objects.published().count() == 2
    run("undo_import", number, "--with-votes")
    assert not Item.objects.exists()


def test_undoing_votes_restores_the_tallies(run, load, two_items):
    vote(two_items[0], 8)
    load("votes", "visitor,item,vote\nann,a,2")
    tallies = Item.objects.order_by("pk").values_list("histogram", "score")
    before = list(tallies)
    load("votes", "visitor,item,vote\nann,a,9\nann,b,9\nbob,a,1")
    run("undo_import", Import.objects.latest("pk").pk)
    assert list(tallies.all()) == before
    assert (Vote.objects.count(), Visitor.objects.count()) == (2, 2)


@pytest.mark.parametrize("number", [7777, 2**70])
def test_an_unknown_import_is_a_plain_error(run, number):
    with pytest.raises(CommandError, match="no import"):
        run("undo_import", number)
