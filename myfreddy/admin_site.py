"""Django's admin, which hands ids and search terms to the database unchecked, with that check."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin import apps
from django.http import HttpRequest

from runtime.converters import IdConverter
from runtime.refusals import Refusal

# What a parameter must look like, by its name.
SHAPES = {
    "q": "(?s).{0,1000}",
    "_to_field": "id",
    "object_id": IdConverter.regex,
    "_selected_action": IdConverter.regex,
}


class AdminConfig(apps.AdminConfig):
    default_site = "myfreddy.admin_site.AdminSite"


class AdminSite(admin.AdminSite):
    site_header = site_title = "myFreddy"

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        # This module is imported before the models can be.
        from myfreddy.backups.models import BackupSchedule

        if warning := BackupSchedule.stored().warning:
            messages.warning(request, warning)
        return super().index(request, extra_context)

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            for name, shape in SHAPES.items():
                given = request.GET.getlist(name) + request.POST.getlist(name)
                given += [kwargs[name]] if name in kwargs else []
                if not all(re.fullmatch(shape, value) for value in given):
                    raise Refusal(f"The value of “{name}” is too long or of the wrong kind.")
            return view(request, *args, **kwargs)

        return super().admin_view(checked, cacheable)
