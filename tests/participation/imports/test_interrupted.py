"""However an import or its undoing ends, nothing of it is left once it has been undone."""

import itertools
import os
import random
import signal

import pytest
from django.db import connection, connections, transaction

from content.comments.models import Comment
from content.models import Item, Subject
from members.models import Member
from participation.imports.models import Import, ImportedAuthor, ImportedMessage
from runtime.models import QueuedJob
from tests.chat_exports import MEME_CLUB, picture, telegram_export, zipped

pytestmark = pytest.mark.django_db(transaction=True)
MODELS = (Item, Comment, Subject, Member, Import, ImportedAuthor, ImportedMessage)
ROUNDS = 5


def statements_of(action):
    seen = []
    with connection.execute_wrapper(lambda run, *call: seen.append(1) or run(*call)):
        action()
    return len(seen)


def before_statement(number):
    count = itertools.count()
    return lambda sql, send: next(count) == number and send()


def after_item(number):
    """The narrowest moment, which random points would mostly miss."""
    count = itertools.count()
    return lambda sql, send: (
        sql.startswith('INSERT INTO "content_item"')
        and next(count) == number
        and transaction.on_commit(send)
    )


def signal_at(point, sent, action):
    """Run it in a process of its own, which gets the signal at that point."""
    connections.close_all()
    if child := os.fork():
        os.waitpid(child, 0)
        return

    def watch(run, sql, *call):
        point(sql, lambda: signal.raise_signal(sent))
        return run(sql, *call)

    try:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        with connection.execute_wrapper(watch):
            action()
    finally:
        os._exit(0)


@pytest.fixture(params=["folder", "chat"])
def bring(request, run, tmp_path):
    source = tmp_path / "old"
    if request.param == "chat":
        source = zipped(telegram_export(source, MEME_CLUB))
    else:
        for seed in range(3):
            picture(source, f"{seed}.png", seed)
        (source / "1.txt").write_text("The cat left a review")
    return lambda: run("import_items", source, "--subject", "Old", "--public")


@pytest.fixture
def assert_nothing_is_left(run_jobs, uploads):
    def check():
        QueuedJob.objects.update(due_at=0)
        run_jobs()
        assert [model for model in MODELS if model.objects.exists()] == []
        assert [path for path in uploads.rglob("*") if path.is_file()] == []

    return check


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGKILL], ids=["Ctrl-C", "kill"])
def test_undoing_an_interrupted_import_misses_nothing(
    bring, run, sent, assert_nothing_is_left, settings
):
    def undo_all():
        for record in Import.objects.all():
            run("undo_import", record.pk)

    statements, whole = statements_of(bring), Item.objects.count()
    undo_all()
    reached = set()
    numbers = random.Random(int(sent)).sample(range(statements), ROUNDS)
    for point in [*map(before_statement, numbers), *map(after_item, range(whole))]:
        signal_at(point, sent, bring)
        reached.add(Item.objects.count())
        undo_all()
        assert_nothing_is_left()
    assert reached - {0, whole}
    bring()
    assert Item.objects.count() == whole
    assert not any(path.is_dir() for path in (settings.DATA_FOLDER / "unpacked").iterdir())


def test_an_undo_that_is_killed_finishes_by_itself(bring, run, assert_nothing_is_left):
    def undo():
        run("undo_import", Import.objects.get().pk)

    bring()
    statements = statements_of(undo)
    for statement in random.Random(0).sample(range(statements // 4, statements), ROUNDS):
        bring()
        signal_at(before_statement(statement), signal.SIGKILL, undo)
        assert_nothing_is_left()
