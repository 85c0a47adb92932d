from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from members.forms import SiteLanguagesField
from members.models import SiteSettings, Visitor
from runtime.configuration import ConfigurationAdmin


class SiteSettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    languages = SiteLanguagesField(required=False)


@admin.register(SiteSettings)
class SiteSettingsAdmin(ConfigurationAdmin):
    form = SiteSettingsForm

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "trust_invited" in form.changed_data:
            Visitor.objects.filter(member__is_invited=True).update(unweighed=True)
