from importlib import import_module

from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "participation.moderation"

    def ready(self) -> None:
        import_module("participation.moderation.directory_edits")
        import_module("participation.moderation.reporting")
