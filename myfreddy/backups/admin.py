from django.conf import settings
from django.contrib import admin
from django.db.models import Q
from django.urls import reverse
from django.utils.html import format_html_join

from content.media.fields import FILE_FIELDS
from content.models import Item
from myfreddy.backups.models import BackupSchedule
from runtime.configuration import ConfigurationAdmin

MOST_LISTED = 30


@admin.register(BackupSchedule)
class BackupScheduleAdmin(ConfigurationAdmin):
    readonly_fields = ("status", "folder", "last_try", "last_backup", "last_error", "damaged_items")

    def status(self, schedule: BackupSchedule) -> str:
        return schedule.warning or "No problems."

    def folder(self, schedule: BackupSchedule) -> str:
        return f"{settings.BACKUP_FOLDER} (MYFREDDY_BACKUPS changes it)"

    @admin.display(description="Items whose files are missing")
    def damaged_items(self, schedule: BackupSchedule) -> str:
        names = schedule.lost_uploads[:MOST_LISTED]
        items = Item.objects.filter(Q.create([(f"{f}__in", names) for f in FILE_FIELDS], Q.OR))
        links = ((reverse("admin:content_item_change", args=[item.pk]), item) for item in items)
        return format_html_join(", ", '<a href="{}">{}</a>', links) or "-"
