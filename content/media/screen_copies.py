"""Adds AVIF copies of stored pictures, which take less than half the bytes.

The stored picture stays as it is, for the enlarged view, the API and old links. Encoding takes
several times as long as an upload does, so only the worker does it.
"""

import logging
from io import BytesIO

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import QuerySet
from PIL import Image

from content.media import stills, storage
from content.media.errors import DamagedError, decoding
from content.media.fields import FOLDER, LACKS_SCREEN_COPIES
from content.media.processed import Copy
from content.models import Item, Kind

# Three pixels for each point of a phone's screen.
PHONE_WIDTH = 1080
# Small, so that a video in the same lane does not wait long.
BATCH = 20
# Colour at full resolution keeps coloured letters sharp. Slower speeds save only 4%.
AVIF = {"quality": 58, "speed": 8, "subsampling": "4:4:4", "max_threads": 1}
# Browsers refuse a longer side, and the encoder needs about 35 bytes for each pixel.
LONGEST_SIDE, MOST_PIXELS = 16_384, 6_000_000

logger = logging.getLogger(__name__)


def backlog() -> QuerySet[Item]:
    return Item.objects.filter(LACKS_SCREEN_COPIES)


def add_to_batch() -> None:
    """The newest come first, so that an upload does not wait behind an old collection."""
    for item in backlog().order_by("-pk")[:BATCH]:
        _add_copies(item)


def smaller_copy(stored: bytes) -> Copy | None:
    """None if it would be no smaller."""
    with decoding():
        source = Image.open(BytesIO(stored))
        size = stills.fit_screen(source.size, PHONE_WIDTH)
        if max(size) > LONGEST_SIDE or size[0] * size[1] > MOST_PIXELS:
            return None
        source.load()
    content = BytesIO()
    picture = source.resize(size, Image.Resampling.LANCZOS)
    picture.save(content, "AVIF", icc_profile=source.info.get("icc_profile"), **AVIF)
    return Copy("avif", content) if content.tell() < len(stored) else None


def _add_copies(item: Item) -> None:
    sources = {"small_file": item.thumbnail_file}
    if item.kind == Kind.PICTURE and not item.poster_file:
        sources["screen_file"] = item.media_file
    copies = {field: copy for field, name in sources.items() if (copy := _copy_of(name))}
    names = storage.store_copies(copies) if copies else {}
    with transaction.atomic():
        unchanged = backlog().filter(pk=item.pk, thumbnail_file=item.thumbnail_file)
        # No cache or index holds these columns, so no process needs to be told.
        if not unchanged.update(**{"small_file": item.thumbnail_file} | names):
            storage.discard(list(names.values()))


def _copy_of(name: str) -> Copy | None:
    try:
        with default_storage.open(FOLDER + name) as file:
            return smaller_copy(file.read())
    except (FileNotFoundError, DamagedError) as error:
        logger.warning("Could not make a smaller copy of %s: %s", name, error)
        return None
