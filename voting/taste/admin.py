from django.contrib import admin

from runtime.configuration import ConfigurationAdmin
from voting.taste.models import TasteSettings
from voting.taste.publishing import training_in_service


@admin.register(TasteSettings)
class TasteSettingsAdmin(ConfigurationAdmin):
    readonly_fields = ("last_training",)
    fieldsets = (
        (
            None,
            {
                "fields": (
                    "predictor",
                    "strategy",
                    "collection_method",
                    "collection_size",
                    "last_training",
                )
            },
        ),
        ("Naive Bayes", {"fields": ("vote_limit", "check_limit", "maturity")}),
        ("Matching visitors", {"fields": ("visitors_compared", "common_items", "neighbours")}),
    )

    def last_training(self, settings: TasteSettings) -> str:
        training = training_in_service()
        if training is None:
            return "None yet. The worker trains by itself once there are items."
        return f"{training.started:%Y-%m-%d %H:%M} UTC, in {training.seconds:.1f} s"
