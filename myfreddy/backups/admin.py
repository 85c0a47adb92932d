from django.conf import settings
from django.contrib import admin

from myfreddy.backups.models import BackupSchedule
from runtime.configuration import ConfigurationAdmin


@admin.register(BackupSchedule)
class BackupScheduleAdmin(ConfigurationAdmin):
    readonly_fields = ("folder", "last_try", "last_backup", "last_error")

    def folder(self, schedule: BackupSchedule) -> str:
        return f"{settings.BACKUP_FOLDER} (MYFREDDY_BACKUPS changes it)"
