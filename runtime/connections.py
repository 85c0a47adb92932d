"""Closes a thread's database connection when the thread ends.

The server ends idle threads and starts new ones. Django would leave their connections open until
the garbage collector's next full pass, by which time PostgreSQL may have run out.
"""

import threading
import weakref
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper

_thread = threading.local()


class _Lifetime:
    """Freed at once when the thread that holds it ends."""


def close_with_thread(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """A receiver of `connection_created`."""
    if not hasattr(_thread, "lifetime"):
        _thread.lifetime = _Lifetime()
        weakref.finalize(_thread.lifetime, connection.close).atexit = False
