"""The index as a file in the data folder, so that a restart need not read every item again."""

import logging
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile

from django.conf import settings

from content.search.models import Snapshot
from recommend.matching.index import Index
from recommend.matching.snapshot import FORMAT, load_index, save_index

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Indexed:
    """An index, and the last change to the items that it has taken in."""

    index: Index
    revision: int


def read_snapshot() -> Indexed | None:
    for snapshot in Snapshot.objects.order_by("-revision"):
        try:
            return Indexed(load_index(_path(snapshot)), snapshot.revision)
        except FileNotFoundError:  # It is on another host, or in an older format.
            continue
        except (OSError, EOFError, ValueError, KeyError, BadZipFile) as error:
            logger.warning("Ignoring a damaged search index: %r", error)
    return None


def write_snapshot(indexed: Indexed) -> None:
    """Replace this host's index file. It is recorded in the database only once it is complete."""
    snapshot = Snapshot(revision=indexed.revision)
    older = list(folder().glob("*.npz"))
    try:
        save_index(indexed.index, _path(snapshot))
        snapshot.save()
        for path in older:
            Snapshot.objects.filter(name=path.name.partition(".")[0]).delete()
            path.unlink(missing_ok=True)
    except OSError as error:
        logger.warning("Could not save the search index, so restarts will be slower: %r", error)


def remove_stale_files() -> None:
    """Delete this host's index files that the database no longer lists."""
    if paths := list(folder().glob("*.npz")):
        listed = {str(name) for name in Snapshot.objects.values_list("name", flat=True)}
        for path in paths:
            if path.name.partition(".")[0] not in listed:
                path.unlink(missing_ok=True)


def folder() -> Path:
    path = Path(settings.DATA_FOLDER, "search")
    path.mkdir(exist_ok=True)
    return path


def _path(snapshot: Snapshot) -> Path:
    return folder() / f"{snapshot.name}.{FORMAT}.npz"
