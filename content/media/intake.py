"""The one door for media: check a file against the limits and make its served copies."""

import errno
import hashlib
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from io import SEEK_END
from typing import IO

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from content.media.kinds import PICTURE_SIGNATURES, read_format
from content.media.limits import MEGA, Limits, enforce
from content.media.processed import Processed

logger = logging.getLogger(__name__)

EMPTY = _("This file is empty.")
UNSUPPORTED = _(
    "This kind of file is not supported. Use JPEG, PNG, GIF, WebP, AVIF or HEIC for pictures, "
    "MP3, Ogg, Opus, M4A or WAV for sound, and MP4, MOV or WebM for video."
)
BROKEN = _("This file is damaged or cut short. Save or export it again, then try once more.")
NO_MEMORY = _("This file needs more memory than the site has. Try a smaller one.")
NO_SPACE = _("The site has run out of storage space, so nothing was saved. Please try later.")
DISK_FULL = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}


def process(file: IO[bytes], limits: Limits, *, convert_now: bool = False) -> Processed:
    """Raise ValidationError for a file that cannot be taken.

    Slow conversions are left to the worker, unless `convert_now` is set.
    """
    size = file.seek(0, SEEK_END)
    if not size:
        raise ValidationError(EMPTY, code="empty")
    format = read_format(file)
    if format is None:
        raise ValidationError(UNSUPPORTED, code="unsupported")

    # Imported here, because a web process that takes no upload needs neither Pillow nor FFmpeg.
    if format in PICTURE_SIGNATURES:
        from content.media.pictures import process_picture

        enforce("bytes", size / MEGA, limits.picture_megabytes)
        with _explaining_failure():
            processed = process_picture(file, format, limits, convert_now)
    else:
        from content.media.conversion import process_recording

        with _explaining_failure():
            processed = process_recording(file, format, limits, convert_now)

    file.seek(0)
    processed.digest = hashlib.file_digest(file, "sha256").hexdigest()  # type: ignore[call-overload]
    return processed


@contextmanager
def _explaining_failure() -> Iterator[None]:
    try:
        yield
    except ValidationError:
        raise
    except MemoryError as error:
        raise ValidationError(NO_MEMORY, code="memory") from error
    except Exception as error:  # Decoders answer damaged input with nearly every type there is.
        if getattr(error, "errno", None) in DISK_FULL:
            logger.error("No room to convert an upload: %s", error)
            raise ValidationError(NO_SPACE, code="storage") from error
        logger.debug("Could not decode an upload", exc_info=True)
        raise ValidationError(BROKEN, code="broken") from error
