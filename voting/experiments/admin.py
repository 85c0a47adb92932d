from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html

from voting.experiments.jobs import discard_observations
from voting.experiments.models import Arm, Experiment

MOST_ARMS = 8


class ArmInline(admin.StackedInline):  # type: ignore[type-arg]
    """Changing the arms after the start would move visitors between them."""

    model = Arm
    fields = ("strategy", "share")
    min_num, max_num, extra = 2, MOST_ARMS, 0

    def get_formset(self, request: HttpRequest, obj: Any = None, **options: Any) -> Any:
        is_draft = self.has_add_permission(request, obj)
        return super().get_formset(
            request, obj, validate_min=True, validate_max=is_draft, **options
        )

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return not (obj and obj.started)

    has_change_permission = has_delete_permission = has_add_permission


@admin.register(Experiment)
class ExperimentAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    fields = ("name", "question")
    inlines = (ArmInline,)
    list_display = ("name", "running", "started", "stopped", "dashboard")
    actions = None

    def dashboard(self, experiment: Experiment) -> str:
        return format_html('<a href="{}">Dashboard</a>', experiment.get_absolute_url())

    def view_on_site(self, experiment: Experiment) -> str:
        return experiment.get_absolute_url()

    def response_add(self, request: HttpRequest, obj: Experiment, *_: Any) -> HttpResponse:
        return redirect(obj)

    def save_model(self, request: HttpRequest, obj: Experiment, form: Any, change: bool) -> None:
        obj.save(update_fields=form.changed_data if change else None)

    def has_delete_permission(self, request: HttpRequest, obj: Experiment | None = None) -> bool:
        return not (obj and obj.running) and super().has_delete_permission(request, obj)

    def delete_model(self, request: HttpRequest, obj: Experiment) -> None:
        for arm in obj.arms.all():
            discard_observations.later(arm.pk)
        super().delete_model(request, obj)
