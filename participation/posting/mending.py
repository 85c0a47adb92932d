"""Removes the cut parts that version 0.1.0 left inside trimmed sound and video."""

import logging

from django.core.files.storage import default_storage
from django.db import transaction

from content.media import storage
from content.media.errors import DamagedError
from content.media.fields import FILE_FIELDS, FOLDER
from content.media.limits import Limits
from content.media.processed import Processed
from content.models import Item
from content.reading.models import Reading
from participation.reposts.check import remember_picture

# The file was admitted under the limits of its day, which may have been lowered since.
NO_LIMITS = Limits(
    sound_megabytes=10**6, sound_minutes=10**6, video_megabytes=10**6, video_minutes=10**6
)

logger = logging.getLogger(__name__)


def remove_cut_parts(item_id: int) -> None:
    item = Item.objects.filter(pk=item_id).exclude(media_file="").first()
    if not item or not (mended := _mended(item.media_file)):
        return
    columns = storage.store(mended) | {"media_digest": item.media_digest}
    with transaction.atomic():
        unchanged = Item.objects.filter(pk=item_id, media_file=item.media_file)
        if not (current := unchanged.select_for_update(no_key=True).first()):
            storage.discard([columns[field] for field in FILE_FIELDS if columns[field]])
            return
        storage.discard(current.stored_files)
        # Words that were read already may have come from the cut frames.
        if reading := Reading.objects.filter(pk=item_id).first():
            reading.delete()
            if current.picture_text == reading.text:
                columns["picture_text"] = ""
        Item.objects.filter(pk=item_id).change(**columns)
        if mended.still:
            remember_picture(item_id, mended.still)


def _mended(name: str) -> Processed | None:
    from content.media.conversion import without_cut_parts  # Only the worker needs FFmpeg.

    try:
        with default_storage.open(FOLDER + name) as file:
            return without_cut_parts(file, NO_LIMITS)
    except (FileNotFoundError, DamagedError) as error:
        logger.warning("Could not check %s for cut parts: %s", name, error)
        return None
