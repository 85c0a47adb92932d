"""The ZIP file's layout. Later releases must go on reading it, so only add to it."""

import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Annotated
from zipfile import BadZipFile, ZipFile

from django.core.management import CommandError
from pydantic import BaseModel, Field

FORMAT = 1
MANIFEST = "manifest.json"
TABLE = "tables/{}.jsonl"
UPLOAD = "uploads/{}"
REMARKS = "remarks/{}"

# What `zipfile` raises, depending on which byte is wrong.
DAMAGE = (BadZipFile, EOFError, KeyError, OSError, RuntimeError, ValueError, zlib.error)

FileName = Annotated[str, Field(pattern=r"^[^./\\:\x00][^/\\\x00]*$")]


class Table(BaseModel):
    columns: list[str]
    rows: int
    last_id: int


class Manifest(BaseModel):
    format: int
    created: datetime
    key_fingerprint: str
    migrations: list[tuple[str, str]]
    tables: dict[str, Table]
    uploads: list[FileName]
    lost_uploads: list[str]
    remarks: list[FileName]

    def __str__(self) -> str:
        rows = sum(table.rows for table in self.tables.values())
        return f"{rows:,} rows and {len(self.uploads) + len(self.remarks):,} files"

    @property
    def entries(self) -> set[str]:
        return {
            *map(TABLE.format, self.tables),
            *map(UPLOAD.format, self.uploads),
            *map(REMARKS.format, self.remarks),
        }


def manifest_of(path: Path) -> Manifest | None:
    """None if the file is not a backup."""
    try:
        with ZipFile(path) as archive:
            return Manifest.model_validate_json(archive.read(MANIFEST))
    except DAMAGE:
        return None


@contextmanager
def open_checked(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """Read the whole archive against its checksums and its manifest before yielding it."""
    with path.open("rb") as file, ExitStack() as stack:
        try:
            archive = stack.enter_context(ZipFile(file))
            manifest = Manifest.model_validate_json(archive.read(MANIFEST))
            absent = manifest.entries - set(archive.namelist())
            if broken := min(absent, default=None) or archive.testzip():
                raise BadZipFile(f"{broken} is missing or altered")
        except DAMAGE as error:
            cause = str(error).partition("\n")[0]
            raise CommandError(f"{path} is damaged, or is not a backup: {cause}") from error
        if manifest.format > FORMAT:
            raise CommandError(f"{path} belongs to a newer myFreddy. Upgrade myFreddy first.")
        yield archive, manifest
