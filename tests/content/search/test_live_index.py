import pytest

from content.search import live, snapshots
from content.search.finding import find_items
from content.search.jobs import renew_snapshot
from content.search.models import Snapshot
from members.preferences import Preferences
from runtime import local_caches
from tests.cast import make_item
from voting.deleting import delete_items


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path, monkeypatch):
    settings.DATA_FOLDER = tmp_path
    monkeypatch.setattr(live, "WORTH_SAVING", 2)


@pytest.fixture
def read(monkeypatch):
    """The ids of the items that the index has fetched."""
    ids, documents = [], live.documents
    monkeypatch.setattr(live, "documents", lambda some: ids.extend(some) or documents(some))
    return ids


@pytest.fixture
def saved(jokes):
    items = [make_item(jokes, "Walrus"), make_item(jokes, "Teapot")]
    found("walrus")
    local_caches.forget_all()
    return items


def found(query):
    return find_items(query, None, Preferences()).ids


def test_additions_edits_and_deletions_are_followed_without_a_rebuild(saved, jokes, read):
    walrus, teapot = saved
    found("walrus")
    violin = make_item(jokes, "Violin")
    assert found("violin") == [violin.pk]
    walrus.title = "Oboe"
    walrus.save()
    assert (found("walrus"), found("oboe")) == ([], [walrus.pk])
    delete_items([violin.pk])
    assert found("violin") == []
    assert teapot.pk not in read


def test_a_restart_reads_only_what_changed_since_the_snapshot(saved, jokes, read):
    violin = make_item(jokes, "Violin")
    assert (found("walrus"), found("violin")) == ([saved[0].pk], [violin.pk])
    assert read == [violin.pk]


@pytest.mark.parametrize("content", [None, b"", b"PK\x03\x04 cut short", b"not an index"])
def test_a_missing_or_damaged_snapshot_is_rebuilt(saved, content):
    [path] = snapshots.folder().glob("*.npz")
    path.unlink() if content is None else path.write_bytes(content)
    assert found("walrus") == [saved[0].pk]
    assert snapshots.read_snapshot() is not None


def test_a_snapshot_of_another_database_is_not_used(saved, read):
    Snapshot.objects.all().delete()
    found("walrus")
    assert sorted(read) == [item.pk for item in saved]


def test_a_deleted_item_s_words_leave_the_disk(saved):
    delete_items([saved[0].pk])
    renew_snapshot()
    [path] = snapshots.folder().glob("*.npz")
    assert b"teapot" in path.read_bytes()
    assert b"walrus" not in path.read_bytes()
