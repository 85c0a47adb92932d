"""This process's index, which follows the log of changed items."""

from contextlib import suppress

from filelock import FileLock

from content.changes import ITEMS, changed_since, latest_revision
from content.models import Item
from content.search.documents import documents
from content.search.models import Snapshot
from content.search.snapshots import (
    Indexed,
    folder,
    read_snapshot,
    remove_stale_files,
    write_snapshot,
)
from recommend.matching.index import Index
from runtime.local_caches import LocalCache

# Fewer items than this are read in a tenth of a second.
WORTH_SAVING = 1000


def rebuild_index() -> int:
    """Index every item afresh for the next start, and return how many there are."""
    indexed = _read_all_items()
    with _one_process_at_a_time():
        write_snapshot(indexed)
    return len(indexed.index)


def discard_snapshots() -> bool:
    """Take the words of deleted items off the disk. Returns whether there was a saved index.

    Other hosts delete their files at the next change to an item.
    """
    with _one_process_at_a_time():
        count, _ = Snapshot.objects.all().delete()
        remove_stale_files()
    return count > 0


def _follow(previous: Indexed | None) -> Indexed:
    # A revision that has gone back means that the database was restored.
    if previous is not None and previous.revision <= latest_revision():
        indexed, _ = _catch_up(previous)
        with suppress(OSError), _one_process_at_a_time().acquire(blocking=False):
            remove_stale_files()
    else:
        indexed = _start()
    _ = indexed.index.family_frequencies, indexed.index.family_totals  # Off the request's path.
    return indexed


def _start() -> Indexed:
    with _one_process_at_a_time():
        if saved := read_snapshot():
            indexed, items_read = _catch_up(saved)
        else:
            indexed = _read_all_items()
            items_read = len(indexed.index)
        if items_read >= WORTH_SAVING:
            write_snapshot(indexed)
    return indexed


def _catch_up(indexed: Indexed) -> tuple[Indexed, int]:
    ids, revision = changed_since(indexed.revision)
    if not ids:
        return indexed, 0
    return Indexed(indexed.index.updated(documents(ids), removed=ids), revision), len(ids)


def _read_all_items() -> Indexed:
    revision = latest_revision()
    return Indexed(Index.of(documents(Item.objects.values_list("pk", flat=True))), revision)


def _one_process_at_a_time() -> FileLock:
    """Of several that start together, one reads the items and the others load its file."""
    return FileLock(folder() / "lock")


live_index: LocalCache[Indexed] = LocalCache(_follow, follows=ITEMS, preload=True)
