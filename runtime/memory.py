"""Giving freed memory back to the system."""

import ctypes
import platform
from collections.abc import Iterator
from contextlib import contextmanager

# glibc's names. Blocks past this size then go back to the system as soon as they are freed.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3
KEPT_BYTES = 2 * 2**20


@contextmanager
def returning_memory() -> Iterator[None]:
    """Left alone, glibc keeps what a decoder or a training has freed."""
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
