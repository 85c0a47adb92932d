from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest

from participation.notifications.models import LONGEST_URL, Service, Webhook
from participation.notifications.webhooks import post_best
from runtime.configuration import ConfigurationAdmin


class WebhookForm(forms.ModelForm):  # type: ignore[type-arg]
    url = forms.URLField(
        label="URL",
        max_length=LONGEST_URL,
        required=False,
        assume_scheme="https",
        help_text="Empty turns it off. Everyone in the chat will see the titles, also those of a "
        "private site. For Telegram: https://api.telegram.org/botTOKEN/sendMessage",
    )
    post_now = forms.BooleanField(required=False, help_text="To try it. Reload to see the outcome.")

    def clean(self) -> None:
        super().clean()
        if not self.cleaned_data.get("url"):
            return
        if not settings.SITE_URL:
            self.add_error(None, "Set MYFREDDY_URL first, so that the posts can link to the site.")
        if self.cleaned_data.get("service") == Service.TELEGRAM and not self.data.get("chat_id"):
            self.add_error("chat_id", "Telegram needs the ID of the chat.")


@admin.register(Webhook)
class WebhookAdmin(ConfigurationAdmin):
    form = WebhookForm
    fields = ("service", "url", "chat_id", "hour", "language", "post_now", "outcome")
    readonly_fields = ("outcome",)

    def save_model(self, request: HttpRequest, obj: Webhook, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if form.cleaned_data["post_now"]:
            post_best.later()
