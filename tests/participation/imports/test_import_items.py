import csv
import gzip

import pytest
from django.core.management import CommandError
from PIL import Image

from content.models import Item, Subject
from directory.models import Topic
from directory.topics import topic_paths
from participation.imports.incoming import IncomingItem
from participation.imports.items import ItemImport
from participation.imports.models import Import, ImportType
from participation.posting.drafts import Draft
from participation.posting.titles import title_from
from participation.reposts.models import Suspicion

STORY = (
    "The plumber looked under my sink and sucked his teeth and asked what cowboy had fitted it. "
    "I said that he had fitted it himself four years ago. He had another look and said it was "
    "beautiful work and asked whether I had been getting it wet."
)


def read_report(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_items_arrive_as_typed_in_a_new_subject(load):
    load("items", "ID;Title;Text;Mature\n007;NA;null;YES\n8.0;007;=1+1;", subject="Bad Puns")
    assert list(Subject.objects.values_list("slug", "language", "kinds")) == [
        ("bad-puns", "en", ["text"])
    ]
    items = Item.objects.published().order_by("pk")
    assert list(items.values_list("source_id", "title", "body", "mature")) == [
        ("007", "NA", "null", True),
        ("8", "007", "=1+1", False),
    ]


def test_a_greek_subject_gets_its_language_and_a_working_address(load, client):
    load("items", "text\nΤο θα δούμε είναι ένα όχι", subject="Ατάκες")
    subject = Subject.objects.get()
    assert subject.language == "el"
    assert "είναι ένα όχι" in client.get(subject.get_absolute_url(), follow=True).text


def test_the_report_says_what_became_of_every_row(load, tmp_path):
    rows = [f"1,Sink,{STORY},", f"2,Sink,{STORY},", f"3,Cowboy,{STORY} Honestly.,", "4,Empty,,"]
    table = "\n".join(["id,title,body,mature", *rows, "5,T,Text,maybe", "6,a,b,c,d"])
    output = load("items", table, "--report", tmp_path / "report.csv")
    first, second = map(str, Item.objects.order_by("pk").values_list("pk", flat=True))
    report = [tuple(row.values()) for row in read_report(tmp_path / "report.csv")]
    assert report[:5] == [
        ("1", first, "added", ""),
        ("2", first, "duplicate", ""),
        ("3", second, "repost", first),
        ("4", "", "refused", "line 5: has no text"),
        ("5", "", "refused", "line 6: mature must be yes or no, not 'maybe'"),
    ]
    assert report[5][:3] == ("line 7", "", "refused")
    assert "Refused line 5: has no text" in output


def test_a_second_run_adds_nothing(load):
    table = "id,body,category\n1,The cat left a review,Animals\n,I cooked too much rice,"
    load("items", table)
    assert "0 added" in load("items", table, subject="JOKES")
    assert (Item.objects.count(), Import.objects.count(), Subject.objects.count()) == (2, 1, 1)


def test_a_second_run_flags_the_reposts_that_an_interrupted_one_added(load):
    texts = [STORY, f"{STORY} Honestly."]
    entries = [IncomingItem("", draft=Draft(body=text)) for text in texts]
    ItemImport(Subject(name="Jokes"), Import(kind=ImportType.ITEMS)).add(entries)
    assert "2 there already" in load("items", "\n".join(["body", *texts]))
    assert Suspicion.objects.get().item.body == texts[1]
    Suspicion.objects.update(dismissed=True)
    load("items", "\n".join(["body", *texts]))
    assert Suspicion.objects.get().dismissed


def test_two_imports_may_make_the_same_subject_at_once(load):
    slower = ItemImport(Subject(name="Jokes", kinds=[]), Import(kind=ImportType.ITEMS))
    load("items", "body\nThe cat left a review")
    slower.add([IncomingItem("", draft=Draft(body="I cooked too much rice"))])
    assert Subject.objects.get().items.count() == 2


def test_an_empty_path_is_not_the_current_folder(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "diary.txt").write_text("Not for the site")
    with pytest.raises(CommandError, match="empty"):
        run("import_items", "", "--subject", "Jokes")


def test_a_text_that_a_spreadsheet_destroyed_is_refused(load):
    assert "Refused line 2: the spreadsheet" in load("items", "body\n#NAME?\n#1 is fine")
    assert Item.objects.get().body == "#1 is fine"


def test_a_category_files_the_item(load):
    load("items", "body,category\nThe cat left a review,Animals / Cats\nNo topic,/")
    assert topic_paths()[Item.objects.get().filing.topic_id] == "Animals/Cats"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", '[{"body": "Fine", "category": "A"}, {"body": '),
        ("a.csv", "id,words\n1,Fine"),
        ("a.csv", "id,body\n"),
        ("a.csv", "id,body,category\n1,,A"),
    ],
)
def test_a_file_that_cannot_be_used_changes_nothing(load, name, text):
    with pytest.raises(CommandError):
        load("items", text, name=name)
    assert not any(model.objects.exists() for model in (Subject, Item, Import, Topic))


@pytest.mark.parametrize("report", ["table.csv", "missing/report.csv"])
def test_a_report_that_cannot_be_written_stops_the_import_first(load, tmp_path, report):
    with pytest.raises(CommandError, match="report"):
        load("items", "body\nFine", "--report", tmp_path / report)
    assert not Item.objects.exists()
    assert (tmp_path / "table.csv").read_text() == "body\nFine"


def test_another_language_does_not_slip_into_a_subject(load, jokes):
    with pytest.raises(CommandError, match="Jokes is in English"):
        load("items", "body\nΓεια", "--language", "el")


def test_a_folder_may_mix_text_fortunes_and_pictures(run, tmp_path):
    folder = tmp_path / "mixed"
    (folder / "more").mkdir(parents=True)
    Image.linear_gradient("L").save(folder / "10_grey-sky.png")
    (folder / "2.txt").write_text("The cat left a review", encoding="utf-16")
    (folder / "more/wisdom").write_text("Rice for two\n%\nSleep is best at dawn\n%\n")
    (folder / "more/wisdom.dat").write_bytes(b"\0\0\0\2")
    (folder / ".DS_Store").write_bytes(b"\0")
    (folder / "broken.jpg").write_bytes(b"\xff\xd8\xffnope")
    (folder / "notes.gz").write_bytes(gzip.compress(b"x"))
    (tmp_path / "private.txt").write_text("Not for the site")
    (folder / "link.txt").symlink_to(tmp_path / "private.txt")
    arguments = ("import_items", folder, "--subject", "Mixed", "--report", tmp_path / "r.csv")
    run(*arguments)
    assert [(row["source_id"], row["status"]) for row in read_report(tmp_path / "r.csv")] == [
        ("2.txt", "added"),
        ("10_grey-sky.png", "added"),
        ("broken.jpg", "refused"),
        ("link.txt", "refused"),
        ("more/wisdom, line 1", "added"),
        ("more/wisdom, line 3", "added"),
        ("notes.gz", "refused"),
    ]
    assert Item.objects.published().get(kind="picture").title == "10 grey sky"
    assert Subject.objects.get().kinds == ["text", "picture"]
    assert "0 added" in run(*arguments)


@pytest.mark.parametrize(
    ("body", "title"),
    [
        ("Q: Why is the office so quiet?\nA: Kevin left.", "Why is the office so quiet?"),
        ("Our tortoise left. We can still see him from here.", "Our tortoise left."),
        ("A backup is a thing you are about to have made.", "A backup is a thing you…"),
        ("Who needs sleep anyway?", "Who needs…"),
        ("Be brief, or else.\n\t\t-- Someone with a very long name", "Be brief…"),
        ("— Τι ώρα είναι;\n— Αργά.", "Τι ώρα είναι;"),
        ("x" * 300, "x" * 100 + "…"),
    ],
)
def test_a_made_up_title_keeps_the_punchline_back(load, body, title):
    assert title_from(body) == title
    load("items", f"{body}\n%\n", name="fortunes")
    assert Item.objects.get().title == title
