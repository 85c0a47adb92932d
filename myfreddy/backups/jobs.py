import logging
import socket

from django.conf import settings
from django.utils import timezone

from myfreddy.backups.models import BackupSchedule
from runtime.jobs import job
from runtime.limits import MINUTE

logger = logging.getLogger(__name__)


def is_backup_due() -> bool:
    return BackupSchedule.stored().is_due


@job(lane="backup", every=MINUTE, when=is_backup_due)
def back_up_when_due() -> None:
    schedule = BackupSchedule.stored()
    if not schedule.is_due:
        return
    from myfreddy.backups.scheduled import add_backup

    started = timezone.now()
    try:
        path, manifest = add_backup(settings.BACKUP_FOLDER, schedule.keep)
    except Exception as error:
        # The worker's own quick retries would fill a full disk again and again.
        logger.exception("The scheduled backup failed, and is tried again in an hour")
        BackupSchedule.record(last_try=started, last_error=str(error) or repr(error))
        return
    logger.info("Backed up %s to %s", manifest, path)
    if lost := manifest.lost_uploads:
        logger.error("The backup lacks %d files that are missing from the store", len(lost))
    BackupSchedule.record(
        last_try=started,
        last_backup=f"{path} on {socket.gethostname()}",
        last_error="",
        lost_uploads=lost,
    )
