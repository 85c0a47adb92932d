from importlib import import_module

from django.apps import AppConfig


class CommentsConfig(AppConfig):
    name = "content.comments"

    def ready(self) -> None:
        import_module("content.comments.signals")
