from datetime import timedelta

from django.core.validators import MinValueValidator
from django.db import models
from django.utils import timezone

from runtime.configuration import Configuration


class BackupSchedule(Configuration):
    hours = models.PositiveSmallIntegerField(
        "hours between backups", default=0, help_text="24 is daily. 0 makes none."
    )
    keep = models.PositiveSmallIntegerField(
        "backups to keep",
        default=7,
        validators=[MinValueValidator(1)],
        help_text="Each holds all the uploads. Older ones go once a new one is complete.",
    )
    last_try = models.DateTimeField(null=True, editable=False)
    last_backup = models.TextField(blank=True, editable=False)
    last_error = models.TextField(blank=True, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = "backup schedule"

    def __str__(self) -> str:
        return "Backup schedule"

    @property
    def is_due(self) -> bool:
        pause = timedelta(hours=1 if self.last_error else self.hours)
        return self.hours > 0 and (not self.last_try or self.last_try + pause <= timezone.now())
