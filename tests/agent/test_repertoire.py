import pytest
from django.core.management import call_command

from agent import library

HEADER = "language,condition,face,text\n"


@pytest.fixture
def folder(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    (tmp_path / "remarks").mkdir()
    return tmp_path / "remarks"


def texts(repertoires, language, condition):
    return [remark.text for remark in repertoires[language].by_condition[condition]]


def test_the_built_in_remarks_are_sound_and_as_many_in_greek():
    repertoires, problems = library.read_all()
    assert problems == []
    english, greek = (
        {name: len(remarks) for name, remarks in repertoires[language].by_condition.items()}
        for language in ("en", "el")
    )
    assert english == greek


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        (f"{HEADER}el,vote_10,ten,Έβαλες {{value}} και μπράβο σου\n", "utf-8"),
        (
            "Text;Face;Condition;Language\r\n\r\nΈβαλες {value} και μπράβο σου ;Ten;VOTE_10;EL",
            "cp1253",
        ),
    ],
)
def test_an_operator_adds_remarks_with_a_table(folder, content, encoding):
    (folder / "ours.csv").write_bytes(content.encode(encoding))
    (folder / ".~lock.ours.csv#").write_text("an editor's lock")
    repertoires, problems = library.read_all()
    assert problems == []
    assert "Έβαλες {value} και μπράβο σου" in texts(repertoires, "el", "vote_10")


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        ("fr,night,asleep,Bonsoir", "there is no language 'fr'"),
        ("en,nigth,asleep,Hi", "Did you mean 'night'?"),
        ("en,night,sleeping,Hi", "there is no face 'sleeping'"),
        ("en,night,asleep,", "1 to 160 characters, not 0"),
        ("en,night,asleep,Hi {name}", "night has no blank {name}"),
        ("en,vote_1,one,{value.real}", "stray '{'"),
        ("en,tip_game,idea,Play!", "a tip needs one [link"),
        ("en,night,asleep,[Hi]", "no other remark can have one"),
    ],
)
def test_a_broken_entry_is_reported_at_start_with_its_place(folder, capsys, row, complaint):
    (folder / "ours.csv").write_text(f"{HEADER}en,night,asleep,Zzz\n{row}\n")
    call_command("check")
    report = capsys.readouterr().err
    assert f"{folder / 'ours.csv'}, line 3: " in report
    assert complaint in report
    assert "Zzz" in texts(library.read_all()[0], "en", "night")


def test_an_unreadable_file_is_reported_and_costs_nothing_else(folder):
    (folder / "empty.csv").touch()
    (folder / "drafts").mkdir()
    repertoires, problems = library.read_all()
    assert [problem.split(": ")[0] for problem in problems] == [
        str(folder / "drafts"),
        str(folder / "empty.csv"),
    ]
    assert texts(repertoires, "en", "anytime")
