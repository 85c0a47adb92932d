"""Reads the backlog of pictures, and gives each item its words and, if it needs one, a title."""

import logging
from collections.abc import Collection, Iterator
from contextlib import suppress

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from filelock import Timeout

from content.model_lock import one_model_at_a_time
from content.models import Item
from content.reading.extraction import read_item
from content.reading.models import Reading, unread_items
from content.search.documents import ITEMS_PER_QUERY
from directory.models import FiledBy, Filing
from participation.posting.titles import title_from_picture
from participation.reposts.check import flag_reposts
from participation.reposts.retyped import later_texts
from recommend.ocr.process import ReaderProcess, ReaderStoppedError, is_installed
from runtime.outages import is_outage

# The reader is started afresh for each batch, which takes as long as reading five pictures.
BATCH, AT_ONCE = 200, 20
LOOK_AGAIN_SECONDS = 2

logger = logging.getLogger(__name__)


def can_read() -> bool:
    return settings.READ_PICTURES and is_installed()


def read_batch() -> None:
    """The newest come first, so that an upload does not wait behind an old collection."""
    with one_model_at_a_time():
        _read(unread_items())


def read_now(item_ids: Collection[int]) -> None:
    """Return when these are read, here or by the worker. Not for web processes."""
    if not item_ids or not can_read():
        return
    wanted = unread_items().filter(pk__range=(min(item_ids), max(item_ids)))
    while wanted.exists():
        with suppress(Timeout), one_model_at_a_time().acquire(LOOK_AGAIN_SECONDS):
            _read(wanted)


def check_batch() -> bool:
    """Judge newly read items as reposts again, by their words. Return whether there were any."""
    unchecked = Reading.objects.filter(checked=False).order_by("pk")
    if ids := list(unchecked.values_list("pk", flat=True)[:ITEMS_PER_QUERY]):
        flag_reposts({*ids, *later_texts(ids)})
        Reading.objects.filter(pk__in=ids).update(checked=True)
    return bool(ids)


def set_picture_text(item: Item, text: str) -> None:
    """Call it with the item locked."""
    item.picture_text = text
    if item.untitled:
        item.title = title_from_picture(text) or item.default_title
    item.save()
    # The classifier has usually filed it by now, without its words.
    Filing.objects.filter(item=item, filed_by=FiledBy.MACHINE).update(filed_by=FiledBy.NOBODY)


def _newest_first(unread: QuerySet[Item]) -> Iterator[Item]:
    """One batch. It looks for new uploads after every few, each of which must be stored by then."""
    for _ in range(BATCH // AT_ONCE):
        if not (items := list(unread.order_by("-pk")[:AT_ONCE])):
            return
        yield from items


def _read(unread: QuerySet[Item]) -> None:
    if not unread.exists():
        return
    with ReaderProcess() as reader:
        for item in _newest_first(unread):
            try:
                reading = read_item(item, reader)
            except Exception as error:  # Each decoder has exceptions of its own.
                if is_outage(error):
                    raise
                logger.warning("Could not read item %d: %r", item.pk, error)
                _store(Reading(item_id=item.pk, error=repr(error)[:300]))
                if isinstance(error, ReaderStoppedError):
                    return
            else:
                _store(reading)


@transaction.atomic
def _store(reading: Reading) -> None:
    item = Item.objects.select_for_update(no_key=True).filter(pk=reading.pk).first()
    # It may have been deleted meanwhile, or read on another host.
    if item and not Reading.objects.filter(pk=item.pk).exists():
        reading.save(force_insert=True)
        if reading.text and not item.picture_text:  # Words that someone has typed stay.
            set_picture_text(item, reading.text)
