"""The entry point for uploaded media: checks a file against the limits and converts it."""

import hashlib
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from io import SEEK_END
from typing import IO

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from content.media.decoding_queue import decoding_slot
from content.media.errors import DISK_FULL, DamagedError
from content.media.kinds import PICTURE_SIGNATURES, read_format
from content.media.limits import MEGA, Limits, enforce
from content.media.processed import Processed
from runtime.memory import returning_memory

logger = logging.getLogger(__name__)

EMPTY = _("This file is empty.")
UNSUPPORTED = _(
    "This kind of file is not supported. Use JPEG, PNG, GIF, WebP, AVIF or HEIC for pictures, "
    "MP3, Ogg, Opus, M4A or WAV for sound, and MP4, MOV or WebM for video."
)
BROKEN = _("This file is damaged or cut short. Save or export it again, then try once more.")
NO_MEMORY = _("The site is short of memory just now, so nothing was saved. Please try later.")
NO_SPACE = _("The site has run out of storage space, so nothing was saved. Please try later.")
OUR_FAULT = _("The site failed to convert this file, which may well be fine. Please try later.")
# The codes of refusals that are not the file's fault, and so are worth another try.
SITE_FAULTS = {"memory", "storage", "fault"}

_probing = threading.Lock()


def process(file: IO[bytes], limits: Limits, *, convert_now: bool = False) -> Processed:
    """Raise ValidationError for a file that cannot be taken.

    Slow conversions are left to the worker, unless `convert_now` is set.
    """
    # Imported here, because a web process that takes no upload needs neither Pillow nor FFmpeg.
    with _explaining_failure():
        format = _checked_format(file, limits)
        if format in PICTURE_SIGNATURES:
            from content.media.pictures import process_picture

            processed = process_picture(file, format, limits, convert_now)
        else:
            from content.media.conversion import process_recording

            processed = process_recording(file, format, limits, convert_now)
    return _with_digest(processed, file)


def process_in_request(file: IO[bytes], limits: Limits) -> Processed:
    """Like `process`, but leaves any file to the worker while too many others are being decoded."""
    with _explaining_failure(), returning_memory():
        format = _checked_format(file, limits)
        with decoding_slot() as has_slot:
            if has_slot:
                return process(file, limits)
        kind = "picture" if format in PICTURE_SIGNATURES else _recording_kind(file, format, limits)
    return _with_digest(Processed.for_worker(kind, file), file)


def _checked_format(file: IO[bytes], limits: Limits) -> str:
    size = file.seek(0, SEEK_END)
    if not size:
        raise ValidationError(EMPTY, code="empty")
    format = read_format(file)
    if format is None:
        raise ValidationError(UNSUPPORTED, code="unsupported")
    if format in PICTURE_SIGNATURES:
        enforce("bytes", size / MEGA, limits.picture_megabytes)
    return format


def _recording_kind(file: IO[bytes], format: str, limits: Limits) -> str:
    from content.media.recordings import open_recording

    # Opening a video decodes a frame of it.
    with _probing:
        recording = open_recording(file, format, limits)
        recording.container.close()
    return recording.kind


def _with_digest(processed: Processed, file: IO[bytes]) -> Processed:
    file.seek(0)
    processed.digest = hashlib.file_digest(file, "sha256").hexdigest()  # type: ignore[call-overload]
    return processed


@contextmanager
def _explaining_failure() -> Iterator[None]:
    try:
        yield
    except ValidationError:
        raise
    except DamagedError as error:
        logger.info("Refused a damaged file: %s", error)
        raise ValidationError(BROKEN, code="broken") from error
    except MemoryError as error:
        logger.error("No memory to convert an upload: %r", error)
        raise ValidationError(NO_MEMORY, code="memory") from error
    except Exception as error:
        if getattr(error, "errno", None) in DISK_FULL:
            logger.error("No room to convert an upload: %s", error)
            raise ValidationError(NO_SPACE, code="storage") from error
        logger.exception("Failed to convert an upload")
        raise ValidationError(OUR_FAULT, code="fault") from error
