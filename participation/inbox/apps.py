from importlib import import_module

from django.apps import AppConfig


class InboxConfig(AppConfig):
    name = "participation.inbox"

    def ready(self) -> None:
        import_module("participation.inbox.signals")
