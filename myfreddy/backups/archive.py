"""The ZIP file's layout. Later releases must go on reading it, so only add to it."""

import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path
from typing import IO, Annotated
from unicodedata import normalize
from zipfile import BadZipFile, ZipFile, ZipInfo

from django.core.management import CommandError
from pydantic import BaseModel, Field, ValidationError

FORMAT = 1
MANIFEST = "manifest.json"
TABLE = "tables/{}.jsonl"
UPLOAD = "uploads/{}"
REMARKS = "remarks/{}"
BLOCK_BYTES = 2**20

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


class Archive:
    """A backup's entries by name, even if it was unzipped and zipped again with its folder."""

    def __init__(self, file: ZipFile) -> None:
        self._file = file
        # Windows may write backslashes, and macOS decomposes accents.
        paths = {normalize("NFC", e.filename.replace("\\", "/")): e for e in file.infolist()}
        manifests = [path for path in paths if path.rpartition("/")[2] == MANIFEST]
        folders = [path.removesuffix(MANIFEST) for path in manifests]
        folder = min(folders, key=len, default="")
        if not all(other.startswith(folder) for other in folders):
            raise BadZipFile("it holds several backups")
        self._entries = {
            path.removeprefix(folder): e for path, e in paths.items() if path.startswith(folder)
        }
        self.manifest = _parse_manifest(self.read(MANIFEST))

    def entry(self, name: str) -> ZipInfo:
        if entry := self._entries.get(normalize("NFC", name)):
            return entry
        raise BadZipFile(f"{name} is missing")

    def open(self, name: str) -> IO[bytes]:
        return self._file.open(self.entry(name))

    def read(self, name: str) -> bytes:
        return self._file.read(self.entry(name))

    def check(self) -> None:
        """Reading an entry to its end verifies its checksum."""
        for name in sorted(self.manifest.entries):
            with self.open(name) as entry:
                while entry.read(BLOCK_BYTES):
                    pass


def _parse_manifest(content: bytes) -> Manifest:
    try:
        return Manifest.model_validate_json(content.decode("utf-8-sig"))
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise BadZipFile(": ".join(filter(None, [MANIFEST, place, first["msg"]]))) from error


def manifest_of(path: Path) -> Manifest | None:
    """None if the file is not a backup."""
    try:
        with ZipFile(path, metadata_encoding="utf-8") as file:
            return Archive(file).manifest
    except DAMAGE:
        return None


@contextmanager
def open_checked(path: Path) -> Iterator[tuple[Archive, Manifest]]:
    """Read the whole archive against its checksums and its manifest before yielding it."""
    if path.is_dir():
        raise CommandError(f"{path} is a folder. If it is an unzipped backup, zip it again.")
    with path.open("rb") as file, ExitStack() as stack:
        try:
            archive = Archive(stack.enter_context(ZipFile(file, metadata_encoding="utf-8")))
            archive.check()
        except DAMAGE as error:
            cause = str(error).partition("\n")[0]
            raise CommandError(f"{path} is damaged, or is not a backup: {cause}") from error
        if archive.manifest.format > FORMAT:
            raise CommandError(f"{path} belongs to a newer myFreddy. Upgrade myFreddy first.")
        yield archive, archive.manifest
