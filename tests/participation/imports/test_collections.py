"""Collections in the shapes that other sites and people's own folders have."""

import os
import zipfile
from datetime import UTC, datetime
from pathlib import Path

import pytest
from django.core.management import CommandError

from content.models import Item
from members.models import Member, SiteSettings
from tests.chat_exports import NEW_YEAR, picture, zipped
from voting.models import Vote

FILES = Path(__file__).parent / "files"


def stored(*fields):
    return list(Item.objects.order_by("pk").values_list(*fields, flat=len(fields) == 1))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "two_fields.json",
            [
                ("Why did the kettle resign?\nIt was fuming.", False),
                ("What does a heron file?\nA long bill.", False),
            ],
        ),
        (
            "mixed.json",
            [
                ("My ladder has a fear of heights.", False),
                ("Why is the walrus late?\nTusk hour.", False),
                ("A stand-in for something filthy.", True),
            ],
        ),
        (
            "lines.txt",
            [
                ("Why did the sock quit? It was worn out.", False),
                ("I named my boat Later. I sail Later.", False),
                ("What do moths read? Light fiction.", False),
            ],
        ),
        ("entities.csv", [("Salt & pepper split up. >_<", False)]),
    ],
)
def test_jokes_load_as_their_sites_give_them(run, name, expected):
    run("import_items", FILES / name, "--subject", "Jokes")
    assert stored("body", "mature") == expected


@pytest.mark.parametrize(
    "mark",
    ['"flags": {"nsfw": true}', '"flags": ["explicit"]', '"safe": false', '"over_18": true'],
)
def test_an_adult_flag_counts_wherever_it_is(load, mark):
    load("items", f'[{{"joke": "Rude", {mark}}}, {{"joke": "Mild", "flags": []}}]', name="a.json")
    assert stored("mature") == [True, False]


def test_only_whole_entities_are_unescaped_and_only_once(load):
    load("items", "body\n?a=1&region=eu&copy=2 R&D; &amp;lt; it&#39;s it&amp;#39;s")
    assert stored("body") == ["?a=1&region=eu&copy=2 R&D; &lt; it's it's"]


def test_a_time_as_javascript_prints_it(load, run):
    load("items", "id,body\n1,A joke")
    run("import_votes", FILES / "js_time.csv", "--subject", "Jokes")
    assert Vote.objects.get().time == datetime(2024, 3, 12, 15, 0, 12, tzinfo=UTC).timestamp()


def test_a_table_gives_dates_and_uploaders_and_names_what_it_did_not_use(load, member):
    rows = ["One,01/02/2024,Old Timer,5", "Two,13/02/2024,MEMBER,6", "Three,1854,old timer,7"]
    output = load("items", "\n".join(["body,date,uploader,Stars", *rows]))
    assert stored("uploader__username") == ["Old_Timer", "member", "Old_Timer"]
    assert Member.objects.get(username="Old_Timer").is_unclaimed
    one, two, three = stored("created")
    assert (one, two) == (datetime(2024, 2, 1, tzinfo=UTC), datetime(2024, 2, 13, tzinfo=UTC))
    assert three > two
    for remark in ("not used: 'Stars'.", "members already: member.", "usable date: 1 (line 4"):
        assert remark in output


def test_times_that_name_no_zone_are_in_the_sites(load, run, tmp_path):
    SiteSettings(time_zone="America/New_York").save()
    dates = ["2024-02-01", "1 Feb 2024", "45323", "2024-02-01T05:00Z", "1706763600"]
    load("items", "\n".join(["body,date", *(f"Joke {n},{date}" for n, date in enumerate(dates))]))
    chat = tmp_path / "chat.txt"
    chat.write_text("01.02.24, 00:00 - Maria: Midnight again")
    run("import_items", chat, "--subject", "Chat", "--texts", "--public")
    with zipfile.ZipFile(tmp_path / "old.zip", "w") as archive:
        content = (tmp_path / picture(tmp_path, "cat.png", 1)).read_bytes()
        archive.writestr(zipfile.ZipInfo("cat.png", (2024, 2, 1, 0, 0, 0)), content)
    run("import_items", tmp_path / "old.zip", "--subject", "Old")
    assert stored("created") == [datetime(2024, 2, 1, 5, tzinfo=UTC)] * 7


def test_a_date_with_two_readings_stops_the_import(load):
    with pytest.raises(CommandError, match="--dates"):
        load("items", "body,date\nOne,01/02/2024")
    load("items", "body,date\nOne,01/02/2024", "--dates", "month-first")
    assert stored("created") == [datetime(2024, 1, 2, tzinfo=UTC)]


def test_a_banned_uploader_gets_no_new_posts(load, member, tmp_path):
    Member.objects.update(is_active=False)
    file = picture(tmp_path, "a.png", 1)
    output = load("items", f"body,uploader,media file\nOne,member,\nTwo,member,{file}\nThree,,")
    assert output.count("its author was erased or banned") == 2
    assert stored("body") == ["Three"]


def test_a_table_of_files_needs_neither_texts_nor_titles(load, tmp_path):
    cat, dog = picture(tmp_path, "cat.png", 1), picture(tmp_path, "more/dog.png", 2)
    load("items", f"id,media file,title\n1,{cat},Cat\n2,{dog},")
    assert stored("title", "untitled") == [("Cat", False), ("Picture", True)]


@pytest.mark.parametrize(
    ("row", "imported"),
    [("cat.png,Cat,very", ["Dog"]), ("cat.png,Cat, asleep,yes", []), ("cat.jpg,Cat,yes", [])],
)
def test_the_picture_of_a_refused_row_waits_until_the_row_is_mended(run, tmp_path, row, imported):
    folder = tmp_path / "old"
    for seed, name in enumerate(["ant.png", "cat.png", "dog.png"]):
        picture(folder, name, seed)
    table = "media file,title,mature\nant.png,Ant,no\n"
    (folder / "list.csv").write_text(table + row)
    run("import_items", folder, "--subject", "Old")
    assert stored("title") == ["Ant", *imported]
    (folder / "list.csv").write_text(table + "cat.png,Cat,yes")
    run("import_items", folder, "--subject", "Old")
    assert sorted(stored("title", "mature")) == [("Ant", False), ("Cat", True), ("Dog", False)]


@pytest.mark.parametrize("shape", [Path, zipped])
def test_a_folder_gives_dates_and_a_table_in_it_speaks_for_its_files(run, tmp_path, shape):
    folder = tmp_path / "old"
    picture(folder, "cat.png", 1)
    os.utime(folder / picture(folder, "dog.png", 2), (NEW_YEAR + 43200, NEW_YEAR + 43200))
    (folder / "list.csv").write_text("media file,date,uploader\ncat.png,2020-05-06,Maria")
    run("import_items", shape(folder), "--subject", "Old", "--uploader", "Nikos")
    assert [(name, f"{date:%F}") for name, date in stored("uploader__username", "created")] == [
        ("Maria", "2020-05-06"),
        ("Nikos", "2024-01-01"),
    ]
