from importlib import import_module

from django.apps import AppConfig


class InboxConfig(AppConfig):
    name = "community.inbox"

    def ready(self) -> None:
        import_module("community.inbox.signals")
