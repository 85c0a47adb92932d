from datetime import timedelta
from typing import Any

from django.core.validators import MinValueValidator
from django.db import models
from django.utils import timezone

from runtime.configuration import ONLY_ROW, Configuration


class BackupSchedule(Configuration):
    hours = models.PositiveSmallIntegerField(
        "hours between backups", default=24, help_text="24 is daily. 0 makes none."
    )
    keep = models.PositiveSmallIntegerField(
        "backups to keep",
        default=7,
        validators=[MinValueValidator(1)],
        help_text="Each holds all the uploads. Fewer are kept when the disk is short of room.",
    )
    last_try = models.DateTimeField(null=True, editable=False)
    last_backup = models.TextField(blank=True, editable=False)
    last_error = models.TextField(blank=True, editable=False)
    lost_uploads = models.JSONField(default=list, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = "backup schedule"

    def __str__(self) -> str:
        return "Backup schedule"

    @classmethod
    def stored(cls) -> "BackupSchedule":
        """Unlike `current`, with the outcome of the latest backup."""
        return cls._default_manager.first() or cls()

    @classmethod
    def record(cls, **outcome: Any) -> None:
        cls._default_manager.update_or_create(pk=ONLY_ROW, defaults=outcome)

    @property
    def is_due(self) -> bool:
        """A last try in the future dates from before the clock was set back."""
        pause, now = timedelta(hours=1 if self.last_error else self.hours), timezone.now()
        return self.hours > 0 and not (self.last_try and now - pause < self.last_try <= now)

    @property
    def state(self) -> str:
        """One word for `/health`."""
        if self.last_error and self.hours:
            return "failed"
        return "incomplete" if self.lost_uploads else "ok"

    @property
    def warning(self) -> str:
        return {
            "failed": f"The last scheduled backup failed. {self.last_error}",
            "incomplete": f"The last backup is incomplete: {len(self.lost_uploads):,} files are "
            "missing from the store of uploads. Earlier backups that hold them are kept.",
        }.get(self.state, "")
