from django import forms
from django.core.validators import URLValidator
from django.utils.translation import gettext_lazy as _

from participation.notifications.models import LONGEST_URL


class PushForm(forms.Form):
    """push.js fills in the browser's subscription."""

    endpoint = forms.CharField(max_length=LONGEST_URL, validators=[URLValidator(["https"])])
    public_key = forms.CharField(max_length=100)
    secret = forms.CharField(max_length=40)
    replies = forms.BooleanField(required=False)
    daily = forms.BooleanField(required=False)

    def clean(self) -> None:
        from participation.notifications.web_push import are_keys_valid

        typed = self.cleaned_data
        if not self.errors and not (
            typed["endpoint"].isascii() and are_keys_valid(typed["public_key"], typed["secret"])
        ):
            raise forms.ValidationError(_("This browser’s subscription cannot be used."))
