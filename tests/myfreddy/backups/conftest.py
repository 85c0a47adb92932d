import errno

import pytest

from myfreddy.backups import writing
from tests.cast import make_item


@pytest.fixture
def folder(settings, tmp_path):
    settings.BACKUP_FOLDER = tmp_path / "backups"
    settings.BACKUP_FOLDER.mkdir()
    return settings.BACKUP_FOLDER


@pytest.fixture
def full_disk(monkeypatch):
    def refuse(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    return lambda: monkeypatch.setattr(writing, "_add_remarks", refuse)


@pytest.fixture
def add_picture(uploads, jokes):
    """Adds an item with a stored file, and returns the file's path."""

    def add(name, size=10):
        path = uploads / "items" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(bytes(size))
        make_item(jokes, f"The picture {name}", media_file=name)
        return path

    return add
