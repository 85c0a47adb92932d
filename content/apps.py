from django.apps import AppConfig
from django.db.models.signals import post_delete


class ContentConfig(AppConfig):
    name = "content"

    def ready(self) -> None:
        from content import signals

        # A signal, because the admin and querysets delete without calling `delete`.
        post_delete.connect(signals.announce_item, self.get_model("Item"))
        post_delete.connect(signals.announce_subject, self.get_model("Subject"))
