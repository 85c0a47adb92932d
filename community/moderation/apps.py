from importlib import import_module

from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "community.moderation"

    def ready(self) -> None:
        import_module("community.moderation.directory_edits")
