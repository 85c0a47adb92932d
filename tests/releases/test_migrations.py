import hashlib
import inspect

from django.db.migrations.loader import MigrationLoader

from tests.releases.released import MIGRATIONS


def test_no_released_migration_has_changed():
    """Old backups are restored through them. Add a new migration instead."""
    today = {
        ".".join(key): inspect.getsource(inspect.getmodule(migration))
        for key, migration in MigrationLoader(None).disk_migrations.items()
    }
    digests = {name: hashlib.sha256(today[name].encode()).hexdigest() for name in MIGRATIONS}
    assert digests == MIGRATIONS
