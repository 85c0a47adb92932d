from pathlib import Path

from django.conf import settings
from filelock import FileLock


def one_model_at_a_time() -> FileLock:
    """Held while a neural model runs on this host. A small machine has memory for one."""
    return FileLock(Path(settings.DATA_FOLDER, "model.lock"))
