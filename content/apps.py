from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_delete

from content.changes import SUBJECTS, announce
from runtime import revisions


class ContentConfig(AppConfig):
    name = "content"

    def ready(self) -> None:
        # A signal, because the admin and querysets delete without calling `delete`.
        post_delete.connect(_announce_item, self.get_model("Item"))
        post_delete.connect(_announce_subject, self.get_model("Subject"))


def _announce_item(instance: Any, **signal: Any) -> None:
    announce([instance.pk])


def _announce_subject(**signal: Any) -> None:
    revisions.advance(SUBJECTS)
