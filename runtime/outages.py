"""Detects errors caused by an unavailable database, disk or bucket, as opposed to bugs."""

import errno
import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import DatabaseError, InterfaceError, OperationalError, connection

DISK_REFUSALS = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS}
TRUSTED_SECONDS = 1

logger = logging.getLogger(__name__)
_thread = threading.local()


class StoreUnavailableError(OSError):
    """The store of uploads does not answer, or refuses."""


def is_outage(error: BaseException | None) -> bool:
    """Whether the database, the disk or the store of uploads is behind this error."""
    if error is None:
        return False
    return (
        isinstance(error, OperationalError | InterfaceError | StoreUnavailableError)
        # psycopg2 raises the base class when the server vanishes in the middle of an answer.
        or type(error) is DatabaseError
        or (isinstance(error, OSError) and error.errno in DISK_REFUSALS)
        or is_outage(error.__cause__)
    )


@contextmanager
def unless_outage() -> Iterator[None]:
    """For a write that the caller can do without, as when the disk is full."""
    try:
        yield
    except Exception as error:
        if not is_outage(error):
            raise
        logger.warning("Carrying on without a write", exc_info=True)


def drop_dead_connection(**signal: Any) -> None:
    """Close a connection that the database has dropped, so that the request opens a new one.

    Django's CONN_HEALTH_CHECKS would add a round trip to every request of a busy site.
    """
    now = time.monotonic()
    was_idle = now - getattr(_thread, "last_request", now) > TRUSTED_SECONDS
    _thread.last_request = now
    if was_idle and connection.connection is not None and not connection.is_usable():
        connection.close()
