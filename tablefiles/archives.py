"""Unpack a ZIP archive from anywhere, within limits and never outside one folder."""

import errno
import io
import os
import shutil
import zipfile
import zlib
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from pathlib import Path, PurePosixPath, PureWindowsPath

from tablefiles import limits
from tablefiles.errors import TableError

ZIP_SIGNATURE = b"PK\x03\x04"
# The entries by which Office and OpenDocument files, which are archives too, are known.
DOCUMENT_ENTRIES = {"[Content_Types].xml", "mimetype"}
DOCUMENT_SUFFIXES = {".xlsx", ".xlsm", ".ods"}
ENCRYPTED = 0x1
TOO_MANY = "The archive has more than {:,} entries. Split it."


def is_archive(path: Path) -> bool:
    if not path.is_file() or path.suffix.lower() in DOCUMENT_SUFFIXES:
        return False
    with _LimitedReads(io.FileIO(path)) as file:
        if file.read(len(ZIP_SIGNATURE)) != ZIP_SIGNATURE:
            return False
        with _open(file, path) as archive:
            return DOCUMENT_ENTRIES.isdisjoint(archive.namelist())


def unpack(path: Path, folder: Path, zone: tzinfo = UTC) -> None:
    """Into an empty folder. Links become plain files. Files keep their dates, read in `zone`."""
    with _LimitedReads(io.FileIO(path)) as file, _open(file, path) as archive:
        entries = [each for each in archive.infolist() if not each.filename.endswith(("/", "\\"))]
        _check(entries, folder)
        for entry in entries:
            try:
                _extract(archive, entry, folder / _relative_path(entry), zone)
            except (zipfile.BadZipFile, zlib.error, EOFError, OSError) as error:
                if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
                    raise TableError("The disk filled up while unpacking the archive.") from error
                cause = getattr(error, "strerror", None) or error
                raise TableError(f"Cannot unpack {entry.filename[:100]!r}: {cause}.") from error


class _LimitedReads(io.BufferedReader):
    """zipfile reads the list of entries in one piece, and builds it before it can be counted."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > limits.ARCHIVE_LIST_BYTES:
            raise TableError(TOO_MANY.format(limits.ARCHIVE_ENTRIES))
        return super().read(size)


def _open(file: io.BufferedReader, path: Path) -> zipfile.ZipFile:
    try:
        # macOS writes names in UTF-8 without saying so.
        with suppress(UnicodeDecodeError):
            return zipfile.ZipFile(file, metadata_encoding="utf-8")
        return zipfile.ZipFile(file)
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError) as error:
        raise TableError(f"{path.name} is a ZIP archive that is damaged or cut short.") from error


def _check(entries: list[zipfile.ZipInfo], folder: Path) -> None:
    """zipfile never gives more of an entry than its stated size, so the sizes can be trusted."""
    if len(entries) > limits.ARCHIVE_ENTRIES:
        raise TableError(TOO_MANY.format(limits.ARCHIVE_ENTRIES))
    size = sum(entry.file_size for entry in entries)
    if size > limits.ARCHIVE_BYTES:
        raise TableError(f"The archive unpacks to over {limits.ARCHIVE_BYTES:,} bytes. Split it.")
    if size + limits.SPARE_DISK_BYTES > shutil.disk_usage(folder).free:
        raise TableError(f"The disk has no room for the {size:,} bytes in the archive.")
    for entry in entries:
        _relative_path(entry)
        if entry.flag_bits & ENCRYPTED:
            raise TableError("The archive has a password. Pack it again without one.")
        # zipfile unpacks the other methods without a bound on memory, or not at all.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise TableError("The archive is packed in an unusual way. Pack it again with Deflate.")


def _relative_path(entry: zipfile.ZipInfo) -> PurePosixPath:
    path = PurePosixPath(entry.filename.replace("\\", "/"))
    if PureWindowsPath(path).anchor or ".." in path.parts:
        raise TableError(f"The archive's entry {entry.filename[:100]!r} leads out of its folder.")
    if len(path.parts) > limits.ARCHIVE_DEPTH:
        raise TableError(f"The archive's folders are nested over {limits.ARCHIVE_DEPTH} deep.")
    return path


def _extract(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, target: Path, zone: tzinfo) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with archive.open(entry) as source, target.open("wb") as copy:
        shutil.copyfileobj(source, copy)
    with suppress(ValueError):  # Some programs write no date.
        seconds = datetime(*entry.date_time, tzinfo=zone).timestamp()
        os.utime(target, (seconds, seconds))
