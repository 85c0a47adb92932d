from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out


class AccountsConfig(AppConfig):
    name = "participation.accounts"

    def ready(self) -> None:
        from participation.accounts import signals

        # Signals, because a reset link and the admin also sign people in and out.
        user_logged_in.connect(signals.signed_in)
        user_logged_out.connect(signals.signed_out)
