"""Per-process caches of data that every request needs. A background thread reloads them."""

import logging
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from django.db import close_old_connections

from runtime import revisions

POLL_SECONDS = 0.5
PRELOAD_DELAY_SECONDS = 2

T = TypeVar("T")

logger = logging.getLogger(__name__)
_caches: list["LocalCache[Any]"] = []
_process_caches: list[Callable[[], None]] = []
_polling = threading.Event()


class LocalCache(Generic[T]):
    """The result of `load`, loaded again when a revision that it `follows` advances.

    `load` receives the previous value, or None, so that it can fetch only what changed. With
    `every`, it also runs that many seconds apart. With `preload`, a web process loads it soon
    after starting instead of on first use. A process that does not poll (a command, the worker)
    checks the revision on each `get`.
    """

    _loaded: tuple[T] | None
    _revision: int

    def __init__(
        self,
        load: Callable[[T | None], T],
        *,
        follows: str,
        every: float | None = None,
        preload: bool = False,
    ) -> None:
        self._load = load
        self._follows = follows
        self._every = every
        self._preload = preload
        self._lock = threading.RLock()
        self._forget()
        _caches.append(self)
        _process_caches.append(self._forget)

    def get(self) -> T:
        loaded = self._loaded
        has_own_writes = self._own_commits == revisions.committed_here[self._follows]
        return loaded[0] if loaded and has_own_writes and _polling.is_set() else self.refresh()

    def refresh(self) -> T:
        """The value as of now, for when a stale answer would be wrong."""
        with self._lock:
            own_commits = revisions.committed_here[self._follows]
            revision = revisions.current()[self._follows]
            if not self._loaded or revision != self._revision or self._every is not None:
                self._loaded = (self._load(self._loaded[0] if self._loaded else None),)
                self._revision = revision
                self._loaded_at = time.monotonic()
            self._own_commits = own_commits
            return self._loaded[0]

    def _is_behind(self, current: Counter[str]) -> bool:
        expired = self._every is not None and time.monotonic() - self._loaded_at > self._every
        return bool(self._loaded) and (expired or current[self._follows] != self._revision)

    def _forget(self) -> None:
        self._loaded = None
        self._loaded_at = 0.0
        self._revision = self._own_commits = -1


def start_polling() -> None:
    _polling.set()
    threading.Thread(target=_poll, name="local caches", daemon=True).start()
    preloader = threading.Timer(PRELOAD_DELAY_SECONDS, _preload)
    preloader.daemon = True
    preloader.start()


def _poll() -> None:
    while True:
        time.sleep(POLL_SECONDS)
        with _surviving_errors():
            current = revisions.current()
            for cache in _caches:
                if cache._is_behind(current):
                    with _surviving_errors():
                        cache.refresh()


def _preload() -> None:
    for cache in _caches:
        if cache._preload:
            with _surviving_errors():
                cache.get()


@contextmanager
def _surviving_errors() -> Iterator[None]:
    try:
        yield
    except Exception:
        logger.warning("Serving from memory until it can be refreshed", exc_info=True)
        close_old_connections()


@contextmanager
def as_when_serving() -> Iterator[None]:
    """Stop checking revisions on each `get`, to count the queries that a web process makes."""
    _polling.set()
    try:
        yield
    finally:
        _polling.clear()


def process_cache(clear: Callable[[], None]) -> None:
    """Register another cache of database contents with `forget_all`."""
    _process_caches.append(clear)


def forget_all() -> None:
    """Drop everything that this process remembers, after the database was replaced."""
    for clear in _process_caches:
        clear()
