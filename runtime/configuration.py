"""Settings that the admin edits: one row per model, cached in every process."""

from functools import cache
from typing import Any, Self

from django.contrib import admin
from django.db import models, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from runtime import revisions
from runtime.local_caches import LocalCache

ONLY_ROW = 1


class Configuration(models.Model):
    """A model with at most one row. Until the admin saves it, the fields' defaults apply."""

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.pk = ONLY_ROW
        with transaction.atomic():
            super().save(*args, **kwargs)
            revisions.advance(self._meta.label_lower)

    @classmethod
    def current(cls) -> Self:
        configuration: Self = _cache_of(cls).get()
        return configuration

    @classmethod
    def refresh(cls) -> None:
        """Take in at once what another process has just saved."""
        _cache_of(cls).refresh()


@cache
def _cache_of(model: type[Configuration]) -> LocalCache[Any]:
    return LocalCache(
        lambda _: model._default_manager.first() or model(),
        follows=model._meta.label_lower,
    )


class ConfigurationAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """An admin that opens the one row's form instead of a list."""

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_change", ONLY_ROW)

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        return self.model._default_manager.first() or self.model(pk=ONLY_ROW)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
