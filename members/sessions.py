"""Django's database sessions, read with a plain statement because every member's vote reads one."""

from copy import deepcopy
from functools import lru_cache
from typing import Any

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import connection
from django.utils import timezone

from members.models import Member, Session
from runtime.queries import fetch

LIVE_SESSION = (
    "SELECT session_data FROM members_session WHERE session_key = %s AND expire_date > %s"
)


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        # A cookie can hold a NUL, which PostgreSQL refuses.
        is_plain = session_key and session_key.isascii() and session_key.isalnum()
        super().__init__(session_key if is_plain else None)

    @classmethod
    def get_model_class(cls) -> type[Session]:
        return Session

    def load(self) -> dict[str, Any]:
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        rows = fetch(LIVE_SESSION, [self.session_key, now])
        # Without a row, Django's own method also forgets the key.
        return deepcopy(_decoded(rows[0][0])) if rows else super().load()

    def create_model_instance(self, data: dict[str, Any]) -> AbstractBaseSession:
        session = super().create_model_instance(data)
        session.member_id = data.get(SESSION_KEY)  # type: ignore[attr-defined]
        return session


def is_signed_in(session_key: str, member: Member | None) -> bool:
    """A session's row stays for a while after it has expired, or the password has changed."""
    stored_hash = SessionStore(session_key).get(HASH_SESSION_KEY)
    return member is not None and stored_hash == member.get_session_auth_hash()


@lru_cache(maxsize=2048)
def _decoded(session_data: str) -> dict[str, Any]:
    """Decode a session, cached so that the same signature is not checked on every request."""
    return SessionStore().decode(session_data)
