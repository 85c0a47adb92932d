from typing import Any

from django import forms
from django.contrib import admin
from django.forms.renderers import Jinja2
from django.http import HttpRequest
from django.utils.safestring import SafeString

from members.forms import SiteLanguagesField
from members.models import SiteSettings, Visitor
from runtime.configuration import ConfigurationAdmin


class LongSelect(forms.Select):
    """Rendered by Jinja2, since Django's own templates are slow with hundreds of options."""

    renderer = Jinja2()

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        return super().render(name, value, attrs, self.renderer)


class SiteSettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    languages = SiteLanguagesField(required=False)

    class Meta:
        widgets = {"time_zone": LongSelect}


@admin.register(SiteSettings)
class SiteSettingsAdmin(ConfigurationAdmin):
    form = SiteSettingsForm

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "trust_invited" in form.changed_data:
            Visitor.objects.filter(member__is_invited=True).update(unweighed=True)
