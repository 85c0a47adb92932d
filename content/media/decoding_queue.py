"""Lets one request on a host decode at a time, which bounds the web processes' memory."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from django.conf import settings
from filelock import FileLock, Timeout

# For each process. A waiting upload holds a thread, and most threads must stay free for votes.
PLACES = 4
LONGEST_WAIT_SECONDS = 5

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
