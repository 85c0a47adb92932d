from datetime import UTC, datetime

import pytest
from django.core.management import CommandError

from content.models import Item, Status
from members.models import Visitor
from participation.imports.models import Import
from tests.cast import at_once, vote
from voting.amending import recount
from voting.models import Vote

HEADER = "visitor,item,vote,time\n"


def values():
    return list(Vote.objects.order_by("pk").values_list("value", flat=True))


def test_votes_join_the_tallies(load, two_items):
    cats, rice = two_items
    vote(cats, 2)
    load("votes", HEADER + "ann,a,10,2024-02-01 18:00\nbob,a,6.0\nann,b,1")
    cats.refresh_from_db()
    assert (cats.vote_count, cats.average) == (3, 6)
    assert recount([cats.pk, rice.pk]) == []
    stored = Vote.objects.get(value=10)
    assert stored.cast_at == datetime(2024, 2, 1, 18, tzinfo=UTC)
    assert 1 <= stored.revision <= stored.visitor.vote_revision


def test_votes_without_a_time_keep_the_order_of_the_file(load, two_items):
    load("votes", HEADER + "ann,b,1\nbob,a,2\nann,a,3\nbob,b,4")
    assert list(Vote.objects.order_by("time").values_list("value", flat=True)) == [1, 2, 3, 4]


def test_a_second_run_changes_nothing(load, two_items):
    load("votes", HEADER + "ann,a,10")
    before = list(Visitor.objects.values())
    assert "0 added, 1 there already" in load("votes", HEADER + "ann,a,3")
    assert (values(), list(Visitor.objects.values())) == ([10], before)
    assert Import.objects.filter(kind="votes").count() == 1


def test_of_two_votes_on_an_item_the_later_counts(load, two_items):
    load("votes", HEADER + "ann,a,9,2024-05-01\nann,a,2,2024-01-01\nann,b,3\nann,b,4")
    assert values() == [9, 4]


def test_bad_rows_are_named_and_leave_no_visitor(load, two_items):
    rows = "ann,a,7\nbob,a,11\nbob,z,5\n,a,5\nbob,a,good\nbob,a,5,soon\nbob,a,5,2999-01-01\nb,a,7.5"
    output = load("votes", HEADER + rows)
    assert all(f"Refused line {line}:" in output for line in range(3, 10))
    assert (values(), Visitor.objects.count()) == ([7], 1)


@pytest.mark.parametrize(
    ("scale", "typed", "expected"),
    [
        ((1, 5), [1, 2, 3, 4, 5], [1, 3, 6, 8, 10]),
        ((-10, 10), [-10, -8.01, -8, "9,9", 10], [1, 1, 2, 10, 10]),
        ((1, 10), range(1, 11), list(range(1, 11))),
        ((5, 1), [5, 1], [1, 10]),
    ],
)
def test_another_scale_is_cut_into_ten_bands(load, two_items, scale, typed, expected):
    rows = "".join(f"{number};a;{value}\n" for number, value in enumerate(typed))
    load("votes", "user_id;item;Rating\n" + rows, "--scale", *scale)
    assert values() == expected


def test_a_forgotten_scale_changes_nothing(load, two_items):
    with pytest.raises(CommandError, match="--scale"):
        load("votes", HEADER + "".join(f"{number},a,{number}\n" for number in range(100)))
    assert not Visitor.objects.exists()


def test_dates_that_read_two_ways_need_an_option(load, two_items):
    with pytest.raises(CommandError, match="--dates"):
        load("votes", HEADER + "ann,a,5,01/02/2024")
    load("votes", HEADER + "ann,a,5,01/02/2024", "--dates", "month-first")
    assert Vote.objects.get().cast_at.month == 1


def test_votes_reach_an_item_by_the_id_of_its_duplicate_or_merged_repost(load, two_items):
    cats, rice = two_items
    load("items", "id,title,body\nc,Cats,The cat left a review")
    Item.objects.filter(pk=rice.pk).change(status=Status.MERGED, merged_into=cats)
    load("votes", HEADER + "ann,c,5\nbob,b,5")
    assert cats.votes.count() == 2


def test_an_id_that_two_imports_used_is_never_guessed(load, two_items):
    load("items", "id,body\na,Something else entirely")
    with pytest.raises(CommandError):
        load("votes", HEADER + "ann,a,5")
    load("votes", HEADER + "ann,a,5", "--items-from", Import.objects.latest("pk").pk)
    assert Vote.objects.get().item.body == "Something else entirely"


def test_an_id_that_one_import_used_twice_is_never_guessed(load):
    assert "several items share: '1'" in load("items", "id;body\n1;Cats\n1,0;Rice\n2;Sleep")
    output = load("votes", HEADER + "ann,1,5\nann,2,6", "--items-from", Import.objects.get().pk)
    assert "several items have the id '1'" in output
    assert values() == [6]


@pytest.mark.parametrize(("options", "visitors"), [((), 2), (("--community", "Old site"), 1)])
def test_subjects_share_visitors_only_when_asked(load, two_items, options, visitors):
    load("items", "id,body\na,Something else entirely", subject="Sayings")
    for subject in ("Jokes", "Sayings"):
        load("votes", HEADER + "5,a,5", *options, subject=subject)
    assert Visitor.objects.count() == visitors


@pytest.mark.django_db(transaction=True)
def test_people_can_vote_during_an_import_and_keep_their_votes_after_its_undo(load, run, two_items):
    cats, rice = two_items
    rows = "".join(f"{number},{item},{number % 10 + 1}\n" for number in range(800) for item in "ab")
    at_once(
        lambda: load("votes", HEADER + rows),
        lambda: vote(cats, *[3] * 40),
        lambda: vote(rice, *[3] * 40),
    )
    assert (Vote.objects.count(), recount([cats.pk, rice.pk])) == (1680, [])
    run("undo_import", Import.objects.get(kind="votes").pk)
    assert values() == [3] * 80
