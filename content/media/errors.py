"""Tells a damaged file from a fault of the site's own or of its machine."""

import errno
import mmap
import re
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError

DISK_FULL = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
MACHINE_FAULTS = DISK_FULL | {errno.EACCES, errno.EAGAIN, errno.EMFILE, errno.ENFILE, errno.EROFS}
# What a library raises when it is called wrongly or is badly installed.
PROGRAM_FAULTS = (TypeError, AttributeError, NameError, ImportError)
OUT_OF_MEMORY = re.compile("out of memory|(cannot|could not|failed to) allocate", re.IGNORECASE)
SPARE_BYTES = 128 * 2**20


class DamagedError(Exception):
    """The file itself is at fault."""


@contextmanager
def decoding() -> Iterator[None]:
    """Raise DamagedError if a decoder rejects the file. Wrap only the calls that read it."""
    try:
        yield
    except (DamagedError, ValidationError, MemoryError, *PROGRAM_FAULTS):
        raise
    except Exception as error:  # Decoders answer damaged input with nearly every other type.
        if _is_machine_fault(error):
            raise
        if OUT_OF_MEMORY.search(str(error)) or not _has_spare_memory():
            raise MemoryError(str(error)) from error
        raise DamagedError(repr(error)) from error


def _is_machine_fault(error: Exception) -> bool:
    code = getattr(error, "errno", None)
    # FFmpeg's own subclass has EIO for a file that is cut short.
    return code in MACHINE_FAULTS or (code == errno.EIO and type(error) is OSError)


def _has_spare_memory() -> bool:
    """Some decoders, such as libjpeg, report a failed allocation as bad data."""
    try:
        mmap.mmap(-1, SPARE_BYTES, access=mmap.ACCESS_COPY).close()
    except OSError:
        return False
    return True
