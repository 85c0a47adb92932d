"""What is too slow for an upload's request: converting it, and reading the words in it."""

from django.core.exceptions import ValidationError
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils import translation

from content.media import intake, screen_copies, storage
from content.media.fields import FILE_FIELDS, FOLDER
from content.media.processed import Processed, remove_abandoned_scratch
from content.models import Item, Status
from content.reading.models import unread_items
from participation.moderation.reuploads import hold_back
from participation.posting import mending, reading
from participation.posting.models import UploadLimits
from participation.reposts.check import flag_reposts, remember_picture, resembles_removed
from participation.reposts.pictures import mark_removed
from runtime.jobs import job
from runtime.limits import HOUR


def give_up(item_id: int, error: ValidationError | None = None) -> None:
    """Tell the member why, in the subject's language, and let them upload it again."""
    with transaction.atomic():
        item = _lock_if_converting(item_id)
        if not item:
            return
        with translation.override(item.subject.language):
            item.conversion_error = error.messages[0] if error else str(intake.OUR_FAULT)
        storage.discard(item.stored_files)
        item.original_file = item.fingerprint = ""
        item.save()


@job(lane="media", on_failure=give_up)
def convert_item(item_id: int) -> None:
    item = Item.objects.filter(pk=item_id).exclude(original_file="").first()
    if not item:
        return
    try:
        with default_storage.open(FOLDER + item.original_file) as original:
            processed = intake.process(original, UploadLimits.current().for_media, convert_now=True)
        _attach(item_id, processed)
    except ValidationError as error:
        if error.code in intake.SITE_FAULTS:
            raise  # The next attempt may succeed.
        give_up(item_id, error)


@job(lane="media")
def check_converted(item_id: int) -> None:
    """A job of its own, so that a worker that dies just after a conversion cannot skip it."""
    flag_reposts([item_id])


@job(lane="media")
def mend_trimmed(item_id: int) -> None:
    """The upgrade from 0.1.0 queues this for each stored MP4 and M4A."""
    mending.remove_cut_parts(item_id)
    add_screen_copies.later()
    read_pictures.later()


@job(lane="media", every=HOUR)
def add_screen_copies() -> None:
    screen_copies.add_to_batch()
    if screen_copies.backlog().exists():
        add_screen_copies.later()


@job(lane="reading", every=HOUR)
def read_pictures() -> None:
    """Reposts are judged once the backlog is empty, when every original's words are known."""
    if reading.can_read():
        reading.read_batch()
        if unread_items().exists() or reading.check_batch():
            read_pictures.later()


@job(every=HOUR)
def tidy_scratch() -> None:
    remove_abandoned_scratch()


def _attach(item_id: int, processed: Processed) -> None:
    columns = storage.store(processed)
    was_removed_before = processed.still is not None and resembles_removed(processed.still)
    with transaction.atomic():
        item = _lock_if_converting(item_id)
        if not item:  # It was deleted meanwhile, or another worker was quicker.
            storage.discard([columns[field] for field in FILE_FIELDS if columns[field]])
            return
        storage.discard(item.stored_files)
        Item.objects.filter(pk=item_id).change(**columns)
        if processed.still:
            remember_picture(item_id, processed.still)
            check_converted.later(item_id)
            add_screen_copies.later()
            read_pictures.later()
        if item.status == Status.REMOVED:
            mark_removed([item_id])  # At its removal there was no picture to remember yet.
        elif was_removed_before and item.uploader_id and item.status != Status.MERGED:
            hold_back(item)


def _lock_if_converting(item_id: int) -> Item | None:
    locked = Item.objects.select_for_update(no_key=True)
    return locked.filter(pk=item_id).exclude(original_file="").first()
