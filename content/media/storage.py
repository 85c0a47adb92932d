"""Put files into Django's default storage and take them out again, leaving nothing half done."""

import logging
import secrets
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from django.core.exceptions import ValidationError
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from content.media.errors import DISK_FULL
from content.media.fields import FILE_FIELDS, FOLDER
from content.media.intake import NO_SPACE
from content.media.jobs import sweep_files
from content.media.processed import Copy, Processed

# A stored file that no item points at by then is deleted.
UNCLAIMED_SECONDS = 2 * 3600
UNAVAILABLE = _("The site cannot store files just now, so nothing was saved. Please try later.")

logger = logging.getLogger(__name__)


def store(processed: Processed) -> dict[str, Any]:
    """Store the copies, and return the values of an item's media columns."""
    names = dict.fromkeys(FILE_FIELDS, "") | store_copies(processed.copies)
    return names | {
        "media_digest": processed.digest,
        "width": processed.width,
        "height": processed.height,
        "duration": processed.duration,
    }


def store_copies(copies: Mapping[str, Copy]) -> dict[str, str]:
    """All or none. Call it outside any transaction, since it may take long."""
    names = {field: f"{secrets.token_hex(16)}.{copy.suffix}" for field, copy in copies.items()}
    sweep_files.later(*names.values(), delay=UNCLAIMED_SECONDS)
    try:
        for field, copy in copies.items():
            copy.content.seek(0)
            default_storage.save(FOLDER + names[field], File(copy.content))
    except Exception as error:  # Each kind of store has exceptions of its own.
        logger.error("Could not store an upload: %r", error)
        delete_now(names.values())
        is_full = getattr(error, "errno", None) in DISK_FULL
        raise ValidationError(NO_SPACE if is_full else UNAVAILABLE, code="storage") from error
    return names


@lru_cache(maxsize=4096)
def size_of(name: str) -> int:
    """In bytes. Asking a bucket is slow, and a stored file never changes."""
    return default_storage.size(FOLDER + name)


def discard(names: Collection[str]) -> None:
    """Delete files if the current transaction commits."""
    if names:
        sweep_files.later(*names)
        transaction.on_commit(lambda: delete_now(names))


def delete_now(names: Collection[str]) -> None:
    for name in names:
        with suppress(Exception):  # The sweep tries again.
            default_storage.delete(FOLDER + name)


def sweep_now(names: Collection[str]) -> None:
    with suppress(Exception):  # The queued sweep tries again.
        sweep_files(*names)
