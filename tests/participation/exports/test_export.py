import csv
import re
from io import StringIO

import pandas as pd
import pytest
from django.core.management import CommandError, call_command
from PIL import Image

from content.models import Item, Status, Subject
from directory.filing import file_items
from directory.models import FiledBy, Filing
from directory.topics import topic_at
from members.visitors import store, visitor_of
from participation.accounts.erasure import shut_out
from participation.exports import writing
from tests.cast import make_item, make_subject, make_visitor, vote
from voting import amending, ballot
from voting.models import Vote

AWKWARD = ["=1+1", "- Who's there?", "@home", "+30", "'=quoted", "NA", "007", 'Ο "Τοτός", 😀']


def run(*arguments):
    output = StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


@pytest.fixture
def folder(tmp_path, db):
    return tmp_path / "export"


def rows_in(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def ballots_in(subject):
    """Each visitor's votes by title, without the visitor."""
    by_visitor = {}
    for cast in Vote.objects.filter(item__subject=subject).select_related("item"):
        by_visitor.setdefault(cast.visitor_id, []).append((cast.item.title, cast.value))
    return sorted(map(sorted, by_visitor.values()))


def test_an_export_comes_back_through_the_import_commands(folder, jokes):
    items = [make_item(jokes, text, f"{text}\n\n  two;\tthree", source=text) for text in AWKWARD]
    items.append(make_item(jokes, mature=True))
    file_items({items[0].pk: topic_at("Animals/Cats").pk})
    for number in range(4):
        visitor = make_visitor()
        for item in items[number:]:
            ballot.cast(visitor, item, 1 + (number * item.pk) % 10)

    assert "9 items and 30 votes by 4 visitors" in run("export", folder)
    run("import_items", folder / "items.csv", "--subject", "Copy")
    run("import_votes", folder / "votes.csv", "--subject", "Copy")

    copy = Subject.objects.get(name="Copy")
    columns = ("title", "body", "source", "mature", "histogram", "filing__topic")
    original, again = (list(each.items.order_by("pk").values(*columns)) for each in (jokes, copy))
    assert again == original
    assert ballots_in(copy) == ballots_in(jokes)


def test_pictures_come_back_with_their_words_and_votes(folder, uploads, tmp_path):
    Image.radial_gradient("L").save(tmp_path / "halo.png")
    run("import_items", tmp_path / "halo.png", "--subject", "Pictures")
    Item.objects.change(mature=True, description="A glow", picture_text="Let there be light")
    vote(Item.objects.get(), 4, 9)

    run("export", folder)
    run("import_items", folder / "items.csv", "--subject", "Copy")
    run("import_votes", folder / "votes.csv", "--subject", "Copy")

    columns = ("kind", "title", "description", "mature", "width", "histogram")
    original, copy = Item.objects.order_by("pk").values(*columns)
    assert copy == original
    assert [row["words"] for row in rows_in(folder / "items.csv")] == ["Let there be light"]
    run("export", tmp_path / "small", "--no-media")
    assert not (tmp_path / "small" / "media").exists()


def test_the_data_sheets_own_code_loads_it_in_pandas_as_typed(folder, jokes, monkeypatch):
    for text in AWKWARD:
        vote(make_item(jokes, text), 7)
    run("export", folder)
    sheet, loaded = (folder / "README.md").read_text(), {}
    monkeypatch.chdir(folder)
    exec(re.search(r"```python\n(.*?)```", sheet, re.DOTALL)[1], loaded)
    joined = loaded["votes"].join(loaded["items"], on="item").sort_values("item")
    assert joined["title"].tolist() == AWKWARD
    assert joined["time"].dtype.kind == "M"
    assert f"| Votes | {len(AWKWARD)} |" in sheet
    for table in folder.glob("*.csv"):
        assert all(f"`{column}`" in sheet for column in pd.read_csv(table).columns)


def test_no_cell_is_a_formula(folder):
    subject = make_subject("=Jokes")
    items = [make_item(subject, text, text, source=text, description=text) for text in AWKWARD]
    file_items({items[0].pk: topic_at("-1+1", {"el": "@θέμα"}).pk})
    run("export", folder)
    rows = rows_in(folder / "items.csv") + rows_in(folder / "topics.csv")
    assert len(rows) == len(AWKWARD) + 1
    assert [cell for row in rows for cell in row.values() if re.match(r"[=+\-@]", cell)] == []


def test_nothing_says_who_voted_or_uploaded(folder, jokes, member, moderator):
    member.username = "Zenobia"
    member.save()
    visitors = [store(visitor_of(moderator)), make_visitor()]
    item = make_item(jokes, uploader=member)
    for visitor in visitors:
        ballot.cast(visitor, item, 5, network=987654321)
    run("export", folder)
    everything = "".join(path.read_text() for path in folder.iterdir())
    for secret in ("Zenobia", "@example.com", "987654321", *(each.key for each in visitors)):
        assert secret not in everything


def test_visitors_get_new_numbers_each_time_in_no_telling_order(folder, jokes):
    items = [make_item(jokes) for _ in range(30)]
    for item in items:
        vote(item, 5)
    orders = [[item.pk for item in items]]
    for name in "ab":
        run("export", folder / name)
        votes = pd.read_csv(folder / name / "votes.csv")
        assert votes["visitor"].tolist() == list(range(1, 31))
        orders.append(votes["item"].tolist())
    assert len(set(map(tuple, orders))) == 3


def test_neither_the_time_nor_the_order_within_a_day_shows(folder, jokes):
    visitor, items = make_visitor(), [make_item(jokes) for _ in range(3)]
    for item, time in zip(items[::-1], (86_399, 86_400, 100_000), strict=True):
        ballot.cast(visitor, item, 5)
        Vote.objects.filter(item=item).update(time=time)
    run("export", folder)
    assert [(int(row["item"]), row["time"]) for row in rows_in(folder / "votes.csv")] == [
        (items[2].pk, "1970-01-01"), (items[0].pk, "1970-01-02"), (items[1].pk, "1970-01-02"),
    ]  # fmt: skip


def test_someone_who_is_still_being_forgotten_is_left_out(folder, jokes):
    leaving = make_visitor()
    ballot.cast(leaving, make_item(jokes), 7)
    shut_out(leaving.pk, None)
    run("export", folder)
    assert rows_in(folder / "votes.csv") == []


def test_the_opted_out_the_void_and_the_unpublished_are_left_out(folder, jokes):
    shown, removed = make_item(jokes), make_item(jokes)
    ballot.cast(make_visitor(choices={"in_research": False}), shown, 1)
    ballot.cast(make_visitor(choices={"in_research": True}), shown, 2)
    vote(shown, 3, 4)
    vote(removed, 5)
    amending.set_void(Vote.objects.filter(value=4), True)
    Item.objects.filter(pk=removed.pk).change(status=Status.REMOVED)
    run("export", folder)
    assert sorted(row["vote"] for row in rows_in(folder / "votes.csv")) == ["2", "3"]
    assert [row["id"] for row in rows_in(folder / "items.csv")] == [str(shown.pk)]


def test_the_classifiers_guess_does_not_pass_for_a_label(folder, jokes):
    Filing.objects.create(item=make_item(jokes), topic=topic_at("Cats"), filed_by=FiledBy.MACHINE)
    run("export", folder)
    [row] = rows_in(folder / "items.csv")
    assert (row["category"], row["guessed_category"]) == ("", "Cats")


def test_one_subject_can_be_exported_alone(folder, jokes):
    vote(make_item(jokes), 2)
    vote(make_item(make_subject("Sayings")), 9)
    run("export", folder, "--subject", "sayings")
    assert [row["vote"] for row in rows_in(folder / "votes.csv")] == ["9"]
    with pytest.raises(CommandError, match="no subject 'Riddles'"):
        run("export", folder, "--subject", "Riddles")


def test_nothing_is_overwritten(folder):
    run("export", folder)
    for taken in (folder, folder / "votes.csv"):
        with pytest.raises(CommandError, match="not an empty folder"):
            run("export", taken)


def test_an_interrupted_export_leaves_no_half_of_a_data_set(folder, jokes):
    def interrupt(visitors):
        raise KeyboardInterrupt

    folder.mkdir()
    with pytest.raises(KeyboardInterrupt):
        writing.export(folder, progress=interrupt)
    assert list(folder.iterdir()) == []


def test_a_doctored_export_cannot_bring_in_a_file_from_elsewhere(folder, uploads, tmp_path):
    Image.radial_gradient("L").save(private := tmp_path / "private.png")
    folder.mkdir()
    (folder / "link.png").symlink_to(private)
    names = ["../private.png", private, "link.png", "missing.png", "x" * 5000]
    rows = ["title,body,media_file", "Joke,Ha,", *(f"Picture,,{name}" for name in names)]
    (folder / "items.csv").write_text("\n".join(rows))
    assert "5 refused" in run("import_items", folder / "items.csv", "--subject", "Copy")
    assert Item.objects.get().title == "Joke"
