"""Lets one request on a host decode at a time, which bounds the web processes' memory."""

import ctypes
import platform
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from django.conf import settings
from filelock import FileLock, Timeout

# For each process. A waiting upload holds a thread, and most threads must stay free for votes.
PLACES = 4
LONGEST_WAIT_SECONDS = 5
# glibc's names. Blocks past this size then go back to the system as soon as they are freed.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3
KEPT_BYTES = 2 * 2**20

_places = threading.Semaphore(PLACES)


@contextmanager
def decoding_slot() -> Iterator[bool]:
    """Yields whether this request may decode. If not, it should leave the file to the worker."""
    with ExitStack() as held:
        has_slot = False
        if _places.acquire(blocking=False):
            held.callback(_places.release)
            with suppress(Timeout):
                lock = FileLock(settings.DATA_FOLDER / "decoding.lock", LONGEST_WAIT_SECONDS)
                held.enter_context(lock)
                has_slot = True
        yield has_slot


@contextmanager
def returning_memory() -> Iterator[None]:
    """Left alone, glibc keeps what a decoder has freed, separately for each thread."""
    if platform.libc_ver()[0] != "glibc":
        yield
        return
    libc = ctypes.CDLL(None)
    libc.mallopt(M_MMAP_THRESHOLD, KEPT_BYTES)
    libc.mallopt(M_TRIM_THRESHOLD, 2 * KEPT_BYTES)
    try:
        yield
    finally:
        libc.malloc_trim(0)
