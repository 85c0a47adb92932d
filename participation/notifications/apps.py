from django.apps import AppConfig


class NotificationsConfig(AppConfig):
    name = "participation.notifications"

    def ready(self) -> None:
        from participation.inbox.conversation import comment_noticed
        from participation.notifications.pushing import queue_replies

        comment_noticed.connect(queue_replies)
