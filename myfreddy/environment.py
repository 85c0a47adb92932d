"""Reads the operator's environment variables, and says plainly what is wrong with one."""

import os
import re
import secrets
import sqlite3
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from runtime.files import replacing
from runtime.sqlite.base import PATIENCE_SECONDS

ORIGIN = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:.]+\])(:\d+)?")
SQLITE_FILE = "myfreddy.sqlite3"
POSTGRESQL_NOTE = "uses-postgresql"
# Notice within seconds that the database's host has gone, instead of waiting on it for minutes.
POSTGRESQL_OPTIONS = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "tcp_user_timeout": 30_000,
}


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}.")
    return int(value)


def switch(name: str, default: bool) -> bool:
    value = text(name, "on" if default else "off").lower()
    if value not in {"on", "true", "yes", "1", "off", "false", "no", "0"}:
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return value in {"on", "true", "yes", "1"}


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def path(name: str, default: Path) -> Path:
    return Path(text(name, str(default))).expanduser().absolute()


def data_folder() -> Path:
    folder = path("MYFREDDY_DATA", platformdirs.user_data_path("myfreddy"))
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot make the data folder {folder}: {error.strerror}. Set MYFREDDY_DATA."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    if given := text("MYFREDDY_SECRET_KEY"):
        return given
    stored = folder / "secret-key"
    if not stored.exists():
        from filelock import FileLock

        with FileLock(folder / "secret-key.lock"):
            if not stored.exists():
                with replacing(stored) as file:
                    file.write(secrets.token_urlsafe(50).encode())
    return stored.read_text().strip()


def site_url() -> str:
    value = text("MYFREDDY_URL").rstrip("/").lower()
    if not value.isascii():
        raise ImproperlyConfigured("MYFREDDY_URL must give the name as browsers send it: xn--...")
    if value and not _is_origin(value):
        raise ImproperlyConfigured(
            f"MYFREDDY_URL must look like https://fun.example.org, with no path, not {value!r}."
        )
    return value


def _is_origin(url: str) -> bool:
    try:
        return bool(ORIGIN.fullmatch(url)) and urlsplit(url).port != 0
    except ValueError:
        return False


def database(folder: Path) -> dict[str, Any]:
    url = text("DATABASE_URL")
    if not url:
        if (note := folder / POSTGRESQL_NOTE).exists():
            raise ImproperlyConfigured(
                f"The site in {folder} uses PostgreSQL, but DATABASE_URL is not set. Set it as "
                f"for `serve`. To go back to what SQLite holds there, delete {note}."
            )
        if sqlite3.sqlite_version_info < (3, 35):
            raise ImproperlyConfigured(
                f"myFreddy needs SQLite 3.35 or newer, and this Python has "
                f"{sqlite3.sqlite_version}. Use a newer Python, or PostgreSQL."
            )
        file = folder / SQLITE_FILE
        if not file.exists():
            file.touch(mode=0o600)  # A folder that the operator made is usually open to all.
        return {
            "ENGINE": "runtime.sqlite",
            "NAME": file,
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "timeout": PATIENCE_SECONDS,
                "init_command": "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; "
                "PRAGMA journal_size_limit = 67108864; PRAGMA secure_delete = ON",
            },
        }
    refusal = ImproperlyConfigured(
        "DATABASE_URL must look like postgres://user:password@host/name, with a password's "
        "punctuation percent-encoded (# is %23). Leave it unset for SQLite."
    )
    if url.partition("://")[0].lower() not in {"postgres", "postgresql"}:
        raise refusal
    try:
        parsed = dj_database_url.parse(url, conn_max_age=None)
    except ValueError as error:
        raise refusal from error
    if not (parsed.get("NAME") or "service" in parsed.get("OPTIONS", {})):
        raise refusal
    return {
        **parsed,
        "OPTIONS": POSTGRESQL_OPTIONS | parsed.get("OPTIONS", {}),
        # They outlive a transaction, which a pooler in transaction mode does not allow.
        "DISABLE_SERVER_SIDE_CURSORS": True,
    }


def upload_store() -> dict[str, Any]:
    required = {
        "bucket_name": "MYFREDDY_S3_BUCKET",
        "access_key": "MYFREDDY_S3_ACCESS_KEY",
        "secret_key": "MYFREDDY_S3_SECRET_KEY",
    }
    names = required | {"endpoint_url": "MYFREDDY_S3_ENDPOINT", "region_name": "MYFREDDY_S3_REGION"}
    options = {option: text(name) for option, name in names.items() if text(name)}
    if not options:
        private = {"file_permissions_mode": 0o600}
        return {"BACKEND": "content.media.disk.DurableStorage", "OPTIONS": private}
    for option, name in required.items():
        if option not in options:
            raise ImproperlyConfigured(f"{name} must be set to keep uploads in S3.")
    if not find_spec("storages"):
        raise ImproperlyConfigured("S3 needs an extra: in the checkout, pip install '.[s3]'")
    return {"BACKEND": "content.media.bucket.BucketStorage", "OPTIONS": options}
