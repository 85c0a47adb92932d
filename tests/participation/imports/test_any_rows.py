"""Whatever the rows hold, each is accounted for, a second run adds nothing, and undo is exact."""

import csv
import re
from contextlib import suppress

from django.core.management import CommandError
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from content.models import Item
from participation.imports.models import Import
from voting.amending import recount
from voting.models import Vote

few = settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
cells = st.text("ab ω😀\n\r\t\0\",;'=%\u200b", max_size=10)
votes = st.tuples(
    st.sampled_from(["ann", "Ann", "7", ""]),
    st.sampled_from(["a", "b", "c"]),
    st.integers(0, 11) | st.sampled_from(["", "x", "7.5"]),
)


def saved(path, header, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def undo_newest(run):
    run("undo_import", Import.objects.latest("pk").pk)


@few
@given(st.lists(st.tuples(cells, cells), max_size=6))
def test_any_items(run, tmp_path, rows):
    rows = [(number, *row) for number, row in enumerate([("Good", "A good one"), *rows])]
    command = ["import_items", saved(tmp_path / "items.csv", ["id", "title", "body"], rows)]
    command += ["--subject", "Jokes"]
    summary = run(*command).splitlines()[-2]
    added, _, known, refused = map(int, re.findall(r"\d+", summary))
    assert (added, added + known + refused) == (Item.objects.count(), len(rows))
    assert all(item.title.strip() and item.body.strip() for item in Item.objects.all())
    assert ": 0 added" in run(*command)
    while Import.objects.exists():
        undo_newest(run)
    assert not Item.objects.exists()


@few
@given(st.lists(votes, max_size=12))
def test_any_votes(run, two_items, tmp_path, rows):
    last = {
        (visitor, item): value
        for visitor, item, value in rows
        if visitor and item != "c" and value in range(1, 11)
    }
    path = saved(tmp_path / "votes.csv", ["visitor", "item", "vote"], rows)
    for _ in range(2):
        with suppress(CommandError):
            run("import_votes", path, "--subject", "Jokes")
        stored = Vote.objects.values_list("visitor__key", "item__source_id", "value")
        assert {(key.split(":")[-1], item): value for key, item, value in stored} == last
        assert recount([item.pk for item in two_items]) == []
    if last:
        undo_newest(run)
    assert [item.vote_count for item in Item.objects.all()] == [0, 0]
