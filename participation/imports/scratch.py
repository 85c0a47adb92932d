"""Room to unpack in. It is in the data folder, because the system's may be held in memory."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from filelock import FileLock, Timeout


@contextmanager
def scratch_folder() -> Iterator[Path]:
    remove_abandoned()
    folder = _parent() / secrets.token_hex(8)
    with FileLock(folder.with_suffix(".lock")):
        try:
            folder.mkdir(mode=0o700)
            yield folder
        finally:
            _remove(folder)


def remove_abandoned() -> None:
    """A killed process leaves its folder behind, with a private chat in it, but not its lock."""
    for folder in filter(Path.is_dir, list(_parent().iterdir())):
        with suppress(Timeout), FileLock(folder.with_suffix(".lock"), timeout=0):
            _remove(folder)


def _parent() -> Path:
    parent: Path = settings.DATA_FOLDER / "unpacked"
    parent.mkdir(parents=True, exist_ok=True)
    return parent


def _remove(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    with suppress(OSError):  # Windows cannot delete an open file, and FileLock then does it.
        folder.with_suffix(".lock").unlink()
