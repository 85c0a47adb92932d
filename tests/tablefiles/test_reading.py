import gzip
import json
from contextlib import suppress
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablefiles import Column, TableError, limits, open_table, write_table

COLUMNS = [Column("id"), Column("body", "text", "κείμενο", required=True)]
CLEAN = [("1", "One, two"), ("007", "NA")]
GREEK = "Η δασκάλα ρωτάει τον Τοτό γιατί άργησε πάλι στο σχολείο"


@pytest.fixture
def read(tmp_path):
    def read(content, name="jokes.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        with open_table(path, COLUMNS, **options) as table:
            table.rows = list(table)
        table.cells = [cells for _, cells in table.rows]
        return table

    return read


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'id,body\n1,"One, two"\n007,NA\n'),
        ("a.csv", "\ufeffID;Text\r\n1;One, two\r\n;\r\n\r\n007;NA"),
        ("a.csv", "sep=|\rid|body\r1|One, two\r007|NA\r"),
        ("a.csv", 'My "best, jokes\n\n,Body ,x,Id\n,"One, two",y,1\n,NA,y,007,,\n'),
        ("a.csv", "ID;ΚΕΙΜΕΝΟ\n1;One, two\n007;NA"),
        ("a.csv", 'id,"Date\nadded",body,"My\nnotes"\n1,x,"One, two",\n007,y,NA,\n'),
        ("a.csv", '"My jokes\nid,body\n1,"One, two"\n007,NA\n'),
        ("a.csv", 'id, body\n1, "One, two"\n007, NA\n'),
        ("a.csv", 'id,body\n1,"One, two"\nid,body\n007,NA\n'),
        ("a.txt", "id\tbody\n1\tOne, two\n007\tNA\n".encode("utf-16")),
        ("a.tsv.gz", gzip.compress(b"id\tbody\n1\tOne, two\n007\tNA\n")),
        ("a.json", '// note\n[{"id": 1, "body": "One, two"}, {"TEXT": "NA", "id": "007"},]'),
        ("a.json", '{"jokes": [{"id": 1, "body": "One, two"}, {"id": "007", "body": "NA"}]}'),
        ("a.jsonl", '{"id": 1, "body": "One, two", "x": []}\n\n{"id": "007", "body": "NA"}'),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(read, name, content):
    table = read(content, name)
    assert (table.cells, table.bad_rows) == (CLEAN, [])


@pytest.mark.parametrize(
    ("text", "encoding"), [(GREEK, "cp1253"), ("A naïve café owner said “never”", "cp1252")]
)
def test_windows_text_is_recognised_even_far_down_the_file(read, text, encoding):
    table = read(("id;body\n" + f"1;{'plain ' * 200}\n" * 1000 + f"2;{text}\n").encode(encoding))
    assert table.cells[-1] == ("2", text)
    assert table.notes == [f"Read as {encoding} text."]


def test_the_encoding_can_be_named(read):
    assert read("body\nпривет".encode("koi8-r"), encoding="koi8-r").cells == [("", "привет")]
    with pytest.raises(TableError, match="not the name of an encoding"):
        read("body\nx", encoding="klingon")


@pytest.mark.parametrize("title", ["Text", "Text;;", "Text;;\n;;"])
def test_a_title_that_is_a_column_name_is_not_the_header(read, title):
    assert read(f"{title}\nNo;Body;Stars\n1;One;4").cells == [("", "One")]


def test_a_single_column_needs_no_quotes(read):
    table = read('body\nWell, no; never\n"Hello," he said\n"Two\nlines"\n')
    assert [body for _, body in table.cells] == [
        "Well, no; never",
        '"Hello," he said',
        "Two\nlines",
    ]


def test_bad_rows_are_named_and_the_good_ones_load(read):
    table = read('id,body\n1,"two\nlines"\n2,too,many\n3,"open\n4,"fine"\n5,n\0l\n6,"open\n7,last')
    assert [(line, cells[0]) for line, cells in table.rows] == [(2, "1"), (6, "4"), (9, "7")]
    assert [bad.line for bad in table.bad_rows] == [4, 5, 7, 8]
    assert "3 cells" in table.bad_rows[0].reason


def test_bad_json_lines_are_named(read):
    lines = ['{"body": "a"}', "{oops", '{"body": [1]}', '{"body": "\\ud800"}', "[" * 9999, "{}"]
    table = read("\n".join(lines), "a.jsonl")
    assert table.cells == [("", "a")]
    assert [bad.line for bad in table.bad_rows] == [2, 3, 4, 5]


def test_a_json_list_larger_than_the_buffer_keeps_its_lines(read):
    rows = [{"id": number, "body": GREEK * 20} for number in range(400)]
    table = read(json.dumps(rows, indent=1), "a.json")
    assert table.rows == [(2 + 4 * number, (str(number), GREEK * 20)) for number in range(400)]


def test_fortunes_are_split_and_overstrikes_resolved(read):
    table = read("%\nOne\n  100%\n%\n%\n__\b\bso true\r\n%\r\n", "wisdom")
    assert table.rows == [(2, ("", "One\n  100%")), (6, ("", "so true"))]


def test_a_workbook_is_read_from_the_sheet_that_has_the_header(read, tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Read me"])
    sheet = workbook.create_sheet("Jokes")
    for row in (["Mine"], [], ["Id", "Body"], [1.0, GREEK], [None], [2, datetime(2024, 1, 2)]):  # noqa: DTZ001
        sheet.append(row)
    workbook.create_sheet("More").append(["body"])
    workbook.save(tmp_path / "saved.xlsx")
    table = read((tmp_path / "saved.xlsx").read_bytes(), "a.xlsx")
    assert table.rows == [(4, ("1", GREEK)), (6, ("2", "2024-01-02T00:00:00"))]
    assert "'More'" in table.notes[0]


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (7, "000", "007"),
        (1234, "000", "1234"),
        (-7, "000", "-007"),
        (12034, r"000\-000", "012-034"),
        (1.1, "0.00", "1.10"),
        (7.25, "0", "7.25"),
        (0.07, "0%", "7%"),
        (1200, "#,##0", "1200"),
        (True, "General", "TRUE"),
        ("one_x000B_two_x000D_", "General", "one\ntwo\r"),
        ("_xD83D__xDE00_ x_1_", "General", "😀 x_1_"),
    ],
)
def test_a_cell_reads_as_the_sheet_shows_it(read, tmp_path, value, number_format, shown):
    workbook = openpyxl.Workbook()
    workbook.active["A1"], workbook.active["A2"] = "body", value
    workbook.active["A2"].number_format = number_format
    workbook.save(tmp_path / "saved.xlsx")
    assert read((tmp_path / "saved.xlsx").read_bytes(), "a.xlsx").cells == [("", shown)]


@pytest.mark.parametrize(
    ("content", "bodies"),
    [
        ('[Pause] One, two\r\n"Hi," he said\r\n\r\n', ["[Pause] One, two", '"Hi," he said']),
        ("\nWhy?\n  Because.\n \n\nWho?\nYou.", ["Why?\n  Because.", "Who?\nYou."]),
        ("a\n" * 10 + "\n" + "a\n" * 10, ["a"] * 20),
    ],
)
def test_a_text_file_without_a_header_is_a_text_a_line_or_a_paragraph(read, content, bodies):
    assert [body for _, body in read(content, "a.txt").cells] == bodies


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Stars,body,,text\n1,a,,b"),
        ("a.json", '[{"body": "a", "Stars": 1}, {"body": "a", "text": "b"}]'),
    ],
)
def test_columns_that_were_not_used_are_named(read, name, content):
    assert read(content, name).notes == ["Columns that were not used: 'Stars', 'text'."]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "empty"),
        ("a.csv", "id,joke\n1,x", "No column is named 'body'.*id, joke"),
        ("a.txt", "id,joke\n1,x", "No column is named 'body'"),
        ("a.txt", "No\tJoke\n1\tx", "No column is named 'body'"),
        ("a.csv", "body,Body\n1,x", "twice"),
        ("a.csv.gz", gzip.compress(b"body\nx")[:-6], "cut short"),
        ("a.json", '[{"body": "a"},\n{"body": }]', "Line 2 is not valid JSON"),
        ("a.json", '[{"body": "a"}', "not valid JSON"),
        pytest.param("a.json", "[" * 900_000, "nested too deeply", id="deep"),
        ("a.json", '[{"joke": "a"}]', "No column is named 'body'"),
        ("a.xlsx", b"PK\x03\x04junk", "not a readable"),
        ("a.xls", b"\xd0\xcf\x11\xe0", "Save it as .xlsx"),
    ],
)
def test_a_file_that_cannot_be_understood_says_why(read, name, content, cause):
    with pytest.raises(TableError, match=cause):
        read(content, name)


def test_a_lack_of_memory_is_not_blamed_on_a_workbook(read, monkeypatch):
    def fail(*arguments):
        raise MemoryError

    monkeypatch.setattr("zipfile.ZipFile.__init__", fail)
    with pytest.raises(MemoryError):
        read(b"PK\x03\x04junk", "a.xlsx")


@pytest.mark.parametrize("limit", ["FILE_BYTES", "ROW_CHARACTERS"])
def test_a_file_past_a_limit_is_refused(read, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1000)
    with pytest.raises(TableError, match="1,000"):
        read(gzip.compress(b"body\n" + b"x" * 2000))


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    tail=st.binary(max_size=30) | st.text(',;"\n\r%[]{}:a\\', max_size=30).map(str.encode),
    head=st.sampled_from([b"", b"id,body\n", b"body\n", b'[{"body":']),
    name=st.sampled_from(["a.csv", "a.json", "a.jsonl", "a"]),
)
def test_any_bytes_give_text_or_a_plain_error(tmp_path_factory, head, tail, name):
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(head + tail)
    with suppress(TableError), open_table(path, COLUMNS) as table:
        assert all(isinstance(cell, str) for _, cells in table for cell in cells)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.text("'=+-@\t\r\n \",;aω😀", max_size=8), max_size=4))
def test_written_text_loads_back_exactly(tmp_path_factory, bodies):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        write_table(file, ["id", "body"], enumerate(bodies))
    with open_table(path, COLUMNS) as table:
        assert [cells[1] for _, cells in table] == bodies


def test_written_text_is_never_a_formula(tmp_path):
    with (tmp_path / "out.csv").open("w", newline="") as file:
        write_table(file, ["a"], [["=1+1"], ["- Hello"], [-3], ["'tis"]])
    assert (tmp_path / "out.csv").read_text() == "a\n'=1+1\n'- Hello\n-3\n'tis\n"
