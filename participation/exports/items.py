"""The public part of an export: items, their files and the topics."""

import shutil
from collections.abc import Iterator
from itertools import chain
from operator import attrgetter
from pathlib import Path, PurePosixPath

from django.core.files.storage import default_storage
from django.db.models import QuerySet

from content.media.fields import FOLDER
from content.models import Item
from directory.models import FiledBy, Filing, Topic
from directory.topics import topic_paths
from runtime.batches import in_batches
from runtime.languages import translated_name_fields

ITEM_COLUMNS = (
    "id", "subject", "language", "kind", "title", "body", "description", "source", "mature",
    "added", "category", "guessed_category", "media_file", "words",
)  # fmt: skip
TOPIC_COLUMNS = ("id", "parent", "path", "name", *translated_name_fields().values())
ITEMS_AT_ONCE = 200


def item_rows(items: QuerySet[Item], folder: Path | None) -> Iterator[tuple[object, ...]]:
    """With a `folder`, their files are copied there on the way."""
    paths = topic_paths()
    filings = Filing.objects.exclude(topic=None).values_list("item", "topic", "filed_by")
    chosen: dict[int, str] = {}
    guessed: dict[int, str] = {}
    for item_id, topic_id, filed_by in filings:
        (chosen if filed_by > FiledBy.MACHINE else guessed)[item_id] = paths.get(topic_id, "")
    for item in _in_batches(items.select_related("subject")):
        yield (
            item.pk, item.subject.name, item.subject.language, item.kind, item.title, item.body,
            item.description, item.source, item.mature, item.created.date(), chosen.get(item.pk),
            guessed.get(item.pk), _copy_file(item, folder) if folder and item.media_file else None,
            item.picture_text,
        )  # fmt: skip


def topic_rows() -> Iterator[tuple[object, ...]]:
    paths = topic_paths()
    for topic in Topic.objects.order_by("pk").iterator():
        names = topic.name, *topic.translated_names.values()
        yield topic.pk, topic.parent_id, paths.get(topic.pk), *names


def _in_batches(items: QuerySet[Item]) -> Iterator[Item]:
    return chain.from_iterable(in_batches(items, ITEMS_AT_ONCE, "pk", attrgetter("pk")))


def _copy_file(item: Item, folder: Path) -> str | None:
    """The copy that the site serves, which has lost the upload's metadata."""
    try:
        source = default_storage.open(FOLDER + item.media_file)
    except FileNotFoundError:
        # The item was deleted a moment ago.
        return None
    name = f"media/{item.pk}{PurePosixPath(item.media_file).suffix}"
    (folder / "media").mkdir(exist_ok=True)
    with source, (folder / name).open("wb") as copy:
        shutil.copyfileobj(source, copy)
    return name
