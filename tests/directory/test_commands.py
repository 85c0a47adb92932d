import csv
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from directory import store
from directory.evaluation import evaluate_classifiers
from directory.filing import file_items
from directory.models import DirectorySettings, Filing, StoredTree
from directory.topics import topic_at
from directory.training import retrain_classifier
from recommend.classify import METHODS
from tests.cast import make_item


@pytest.fixture
def table(tmp_path):
    def write(text):
        (path := tmp_path / "documents.csv").write_text(text, encoding="utf-8")
        return str(path)

    return write


def test_classify_files_the_unfiled_and_says_why_it_left_some(topics, jokes, capsys):
    items = [make_item(jokes, text, "") for text in ("puppy bark", "xylophone", "???")]
    call_command("classify")
    assert [item.filing.topic for item in items] == [topics.dogs, None, None]
    printed = capsys.readouterr().out
    for part in ("1 filed", "no topic is likely enough", "there is no text"):
        assert part in printed


@pytest.mark.parametrize("options", [[], ["--method", "spda"]])
def test_classify_prints_a_row_per_document_and_stores_nothing(topics, table, capsys, options):
    before = store.latest(), Filing.objects.count()
    call_command("classify", table("ID;Text\n007;puppy bark\nb;xylophone\nc;?\n"), *options)
    printed = capsys.readouterr()
    header, known, unsure, empty = csv.reader(printed.out.splitlines())
    assert (header, known[:2]) == (["id", "topic", "confidence"], ["007", "Animals/Dogs"])
    assert unsure[1] in ("Animals/Cats", "Animals/Dogs", "Space")
    assert empty[:2] == ["c", ""]
    assert "c has no topic, since it has no text" in printed.err
    assert (store.latest(), Filing.objects.count()) == before


def test_classify_reads_addresses_and_needs_no_stored_classifier(topics, table, capsys):
    StoredTree.objects.all().delete()
    call_command("classify", table("url\nhttp://comet.test/orbit\n"))
    assert "1,Space," in capsys.readouterr().out


def test_classify_names_the_columns_that_it_needs(topics, table):
    with pytest.raises(CommandError, match="body"):
        call_command("classify", table("id,colour\n1,red\n"))


def test_with_no_labels_or_one_topic_the_commands_say_why(jokes, table):
    item = make_item(jokes)
    for reason in ("No document with text has been filed", "in one topic"):
        assert reason in retrain_classifier()
        for arguments in ([], [table("body\nsome text\n")]):
            with pytest.raises(CommandError, match=reason):
                call_command("classify", *arguments)
        assert "nothing to measure" in next(evaluate_classifiers())
        file_items({make_item(jokes).pk: topic_at("Only").pk})
    assert item.filing.topic is None


def test_retraining_with_a_method_makes_it_the_sites(topics):
    assert retrain_classifier("spda") == "Classifier: spda learned 12 filed documents."
    assert DirectorySettings.current().method == "spda"


def test_evaluate_reports_every_method_and_topic(topics):
    lines = list(evaluate_classifiers())
    assert [line.split()[0] for line in lines[3:9]] == list(METHODS)
    assert [line.split()[-1] for line in lines[-3:]] == ["Animals/Cats", "Animals/Dogs", "Space"]


def test_suggesting_and_learning_never_import_numba():
    script = (
        "import sys; from recommend.classify import TopicTree; tree = TopicTree();"
        "tree.fit({1: 0, 2: 0}, tree.read(['cat', 'dog']), [1, 2], [1, 2]);"
        "tree.learn(3, 'puppy', 2); tree.place(tree.read(['cat']));"
        "sys.exit('numba' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
