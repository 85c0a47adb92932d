"""What release 0.1.0 stored and documented. Only its `make.py` writes those files."""

import json
from pathlib import Path

FOLDER = Path(__file__).with_name("0.1.0")
BACKUP, DATA_FOLDER = FOLDER / "backup.zip", FOLDER / "data-folder.zip"
SITE, MANUAL, MIGRATIONS = (
    json.loads((FOLDER / f"{name}.json").read_text("utf-8"))
    for name in ("site", "manual", "migrations")
)
