import gc
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from myfreddy.backups.restoring import restore_backup
from runtime.commands import SiteCommand
from runtime.heartbeats import key_fingerprint


class Command(SiteCommand):
    help = "Load a backup into an empty site, on SQLite or PostgreSQL."
    gives_way = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="what `backup` wrote")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        gc.set_threshold(100_000)  # Rows come by the million, and have no cycles to look for.
        manifest = restore_backup(file, self.progress)
        self.stdout.write(f"Restored {manifest}, as of {manifest.created:%Y-%m-%d %H:%M} UTC.")
        if lost := manifest.lost_uploads:
            self.stdout.write(
                f"The backup lacks {len(lost):,} uploads, such as {lost[0]}. If an earlier one "
                "holds them, copy them from its `uploads` into the store's `items`."
            )
        if manifest.key_fingerprint != key_fingerprint():
            self.stdout.write(
                "This site has another secret key, so members will have to sign in again. To "
                "spare them, copy the old site's `secret-key` file or MYFREDDY_SECRET_KEY here."
            )
