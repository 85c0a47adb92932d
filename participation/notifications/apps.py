from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class NotificationsConfig(AppConfig):
    name = "participation.notifications"

    def ready(self) -> None:
        from participation.inbox.conversation import comment_noticed
        from participation.notifications.pushing import queue_replies, tie_to_session

        comment_noticed.connect(queue_replies)
        user_logged_in.connect(tie_to_session)
