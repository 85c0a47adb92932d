"""Closes a thread's database connection when the thread ends.

The server ends idle threads and starts new ones. Django would leave their connections open until
the garbage collector's next full pass, by which time PostgreSQL may have run out.
"""

import threading
import weakref
from contextlib import suppress
from functools import cache
from queue import SimpleQueue
from typing import Any

from django.db import Error
from django.db.backends.base.base import BaseDatabaseWrapper

_thread = threading.local()


class _Lifetime:
    """Freed at once when the thread that holds it ends."""


def close_with_thread(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """A receiver of `connection_created`."""
    if not hasattr(_thread, "lifetime"):
        _thread.lifetime = _Lifetime()
        weakref.finalize(_thread.lifetime, _closing_queue().put, connection).atexit = False


@cache
def _closing_queue() -> SimpleQueue[BaseDatabaseWrapper]:
    """Another thread does the closing. Python 3.11 crashes if SQLite's is done by a thread that
    native code started, such as the server's, while that thread is ending."""
    queue: SimpleQueue[BaseDatabaseWrapper] = SimpleQueue()
    threading.Thread(target=_close_each, args=[queue], daemon=True).start()
    return queue


def _close_each(queue: SimpleQueue[BaseDatabaseWrapper]) -> None:
    while True:
        connection = queue.get()
        connection.inc_thread_sharing()
        with suppress(Error):
            connection.close()
