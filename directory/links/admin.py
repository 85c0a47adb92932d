from django.contrib import admin
from django.http import HttpRequest

from directory.links.jobs import keep_crawling
from directory.links.models import CrawlSettings, Trouble
from runtime.admin import LongListAdmin
from runtime.configuration import ConfigurationAdmin


@admin.register(CrawlSettings)
class CrawlSettingsAdmin(ConfigurationAdmin):
    def save_model(
        self, request: HttpRequest, obj: CrawlSettings, form: object, change: bool
    ) -> None:
        obj.save()
        keep_crawling.later()


@admin.register(Trouble)
class TroubleAdmin(LongListAdmin):
    list_display = ("link__url", "reason", "link__failures", "link__status", "link__checked")
    list_filter = ("reason", "link__status")
    list_select_related = ("link",)
    search_fields = ("link__url",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Trouble | None = None) -> bool:
        return False
