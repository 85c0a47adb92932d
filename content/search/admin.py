from django.contrib import admin

from content.search.encoding import unencoded_items
from content.search.models import EncoderSettings, EncoderState, ItemVector, StopDictionary
from runtime.configuration import ConfigurationAdmin

admin.site.register(StopDictionary, ConfigurationAdmin)


@admin.register(EncoderSettings)
class EncoderAdmin(ConfigurationAdmin):
    readonly_fields = ("status",)

    def status(self, encoder: EncoderSettings) -> str:
        state = EncoderState.stored()
        if not encoder.enabled:
            return "Off."
        if state.problem:
            return f"Off, because of a problem. {state.problem}\nSave to try again now."
        if not state.tried:
            return "The worker is fetching or loading the model. Reload this page in a minute."
        done, left = ItemVector.objects.count(), unencoded_items().count()
        return f"{'On' if state.ready else 'Starting'}. Items read: {done:,} of {done + left:,}."
