import logging
import socket
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from myfreddy.backups.models import BackupSchedule
from runtime.files import DRAFT_SUFFIX
from runtime.jobs import job
from runtime.limits import MINUTE

NAME = "scheduled-%Y-%m-%d-%H%M%S.zip"
ANY_NAME = "scheduled-????-??-??-??????.zip"

logger = logging.getLogger(__name__)


@job(lane="backup", every=MINUTE)
def back_up_when_due() -> None:
    schedule = BackupSchedule.objects.first()
    if not (schedule and schedule.is_due):
        return
    started = timezone.now()
    path = settings.BACKUP_FOLDER / started.strftime(NAME)
    try:
        lost = _back_up(path, schedule.keep)
    except Exception as error:
        # The worker's own quick retries would fill a full disk again and again.
        logger.exception("The scheduled backup failed, and is tried again in an hour")
        BackupSchedule.objects.update(last_try=started, last_error=str(error) or repr(error))
    else:
        place = f"{path} on {socket.gethostname()}"
        if lost:
            place += f", without {lost:,} files that are missing from the store of uploads"
            logger.error("The backup is incomplete: %s", place)
        BackupSchedule.objects.update(last_try=started, last_backup=place, last_error="")


def _back_up(path: Path, keep: int) -> int:
    """Returns the number of uploads that were not to be found."""
    from myfreddy.backups.writing import write_backup

    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    for abandoned in path.parent.glob(f".{ANY_NAME}.*{DRAFT_SUFFIX}"):
        abandoned.unlink()
    manifest = write_backup(path)
    logger.info("Backed up %s to %s", manifest, path)
    for old in sorted(set(path.parent.glob(ANY_NAME)) - {path}, reverse=True)[keep - 1 :]:
        old.unlink()
    return len(manifest.lost_uploads)
