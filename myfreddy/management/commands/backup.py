from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from myfreddy.backups.models import BackupSchedule
from myfreddy.backups.writing import write_backup
from runtime.commands import SiteCommand
from runtime.outages import unless_outage


class Command(SiteCommand):
    help = "Write the database, the uploads and your remarks to one file, while the site serves."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a ZIP file; an earlier backup is replaced")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        path, manifest = write_backup(file, self.progress)
        self.stdout.write(f"Backed up {manifest} to {path} ({path.stat().st_size / 1e6:,.1f} MB).")
        lost = manifest.lost_uploads
        if lost != BackupSchedule.stored().lost_uploads:
            with unless_outage():  # The database's disk may be the reason for this backup.
                BackupSchedule.record(lost_uploads=lost)
        if lost:
            kept = f" The earlier backup, {file}, was kept." * (path != file)
            raise CommandError(
                f"The store of uploads lacks {len(lost):,} of the site's files, such as {lost[0]}, "
                f"so the backup does too. Its manifest.json lists them.{kept}"
            )
