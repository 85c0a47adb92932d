from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_delete


class MediaConfig(AppConfig):
    name = "content.media"

    def ready(self) -> None:
        post_delete.connect(_discard_files, sender="content.Item")


def _discard_files(instance: Any, **signal: Any) -> None:
    """However an item is deleted, its files go with it."""
    from content.media.storage import discard

    discard(instance.stored_files)
