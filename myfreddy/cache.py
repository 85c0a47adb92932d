"""The cache table, behind Django's cache API.

Django's own `DatabaseCache` counts the table on every write, evicts live entries and loses racing
writes. Here each operation is one atomic statement, values are JSON, and only expiry removes one.
"""

import hashlib
import json
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache

from runtime.outages import unless_outage
from runtime.queries import execute, fetch

LONGEST_KEY = 200
NEVER = 1e18
UPSERT = (
    "INSERT INTO myfreddy_cacheentry AS entry (key, value, expires_at) VALUES (%s, %s, %s) "
    "ON CONFLICT (key) DO UPDATE SET value = excluded.value, expires_at = excluded.expires_at"
)
LIVE = "key = %s AND expires_at > %s"

_writes_are_optional = ContextVar("writes_are_optional", default=False)


@contextmanager
def optional_writes() -> Iterator[None]:
    """A write that the database refuses passes for done, so that pages work on a full disk."""
    token = _writes_are_optional.set(True)
    try:
        yield
    finally:
        _writes_are_optional.reset(token)


def _writing() -> AbstractContextManager[None]:
    return unless_outage() if _writes_are_optional.get() else nullcontext()


class TableCache(BaseCache):
    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)

    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        sql = f"SELECT value FROM myfreddy_cacheentry WHERE {LIVE}"
        rows = fetch(sql, [self._key(key, version), time.time()])
        return json.loads(rows[0][0]) if rows else default

    def set(
        self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        with _writing():
            execute(UPSERT, [self._key(key, version), json.dumps(value), self._expiry(timeout)])

    def add(
        self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        row = [self._key(key, version), json.dumps(value), self._expiry(timeout)]
        with _writing():
            return execute(f"{UPSERT} WHERE entry.expires_at <= %s", [*row, time.time()]) > 0
        return True

    def incr(self, key: Any, delta: int = 1, version: int | None = None) -> int:
        rows = [(delta,)]
        with _writing():
            rows = fetch(
                "UPDATE myfreddy_cacheentry SET value = CAST(CAST(value AS BIGINT) + %s AS TEXT) "
                f"WHERE {LIVE} RETURNING value",
                [delta, self._key(key, version), time.time()],
            )
        if not rows:
            raise ValueError(f"Key {key!r} not found")
        return int(rows[0][0])

    def touch(self, key: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        sql = f"UPDATE myfreddy_cacheentry SET expires_at = %s WHERE {LIVE}"
        return execute(sql, [self._expiry(timeout), self._key(key, version), time.time()]) > 0

    def delete(self, key: Any, version: int | None = None) -> bool:
        sql = "DELETE FROM myfreddy_cacheentry WHERE key = %s"
        return execute(sql, [self._key(key, version)]) > 0

    def delete_prefixed(self, prefix: str) -> None:
        start = self._key(prefix, None)
        sql = "DELETE FROM myfreddy_cacheentry WHERE SUBSTR(key, 1, %s) = %s"
        execute(sql, [len(start), start])

    def clear(self) -> None:
        execute("DELETE FROM myfreddy_cacheentry")

    def _key(self, key: Any, version: int | None) -> str:
        full: str = self.make_key(key, version)
        if len(full) <= LONGEST_KEY and full.isprintable():
            return full
        return hashlib.sha256(full.encode(errors="backslashreplace")).hexdigest()

    def _expiry(self, timeout: Any) -> float:
        expiry = self.get_backend_timeout(timeout)
        return NEVER if expiry is None else expiry
