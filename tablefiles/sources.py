"""Open a file as bytes or as text, whether or not it is gzipped."""

import codecs
import gzip
import io
import os
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TextIO, cast

from charset_normalizer import from_bytes

from tablefiles import limits
from tablefiles.errors import TableError

# Left to choose among all encodings, the detector misreads Western text saved on Windows.
ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp1253"]
GZIP_SIGNATURE = b"\x1f\x8b"


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    try:
        if path.exists() and not path.is_file():
            raise TableError(f"{path} is not a regular file.")
        file = path.open("rb")
    except OSError as error:
        raise TableError(f"Cannot read {path}: {error.strerror}.") from error
    with file:
        try:
            zipped = file.peek(2).startswith(GZIP_SIGNATURE)
            yield cast(IO[bytes], gzip.GzipFile(fileobj=file)) if zipped else file
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise TableError(f"{path.name} is damaged or cut short: {error}.") from error


@contextmanager
def open_text(path: Path, encoding: str | None = None) -> Iterator[TextIO]:
    """Line endings are left as they are, and a byte-order mark is dropped."""
    with open_bytes(path) as file:
        sample = _telling_sample(file)
        encoding = encoding or choose_encoding(sample)
        try:
            text = io.TextIOWrapper(file, encoding, newline="")
        except (LookupError, ValueError) as error:
            raise TableError(f"'{encoding}' is not the name of an encoding.") from error
        try:
            with text:
                if text.read(1) != "\ufeff":
                    text.seek(0)
                yield text
        except UnicodeError as error:
            raise TableError(
                f"{path.name} is not {encoding} text throughout. "
                "Save it as UTF-8, or name its encoding with --encoding."
            ) from error


def file_within(folder: Path, name: str) -> Path | None:
    """The file that a table or a chat names. It must not be able to name any on this machine."""
    portable = name.replace("\\", "/")
    # macOS stores accents apart from their letters.
    for spelling in (name, *(unicodedata.normalize(form, portable) for form in ("NFC", "NFD"))):
        path = folder / spelling
        # Unlike Path.is_file, this also answers for a name that is too long.
        if os.path.isfile(path) and path.resolve().is_relative_to(folder.resolve()):  # noqa: PTH113
            return path
    return None


def read_lines(text: TextIO) -> Iterator[str]:
    while line := text.readline(limits.ROW_CHARACTERS):
        if len(line) == limits.ROW_CHARACTERS:
            raise TableError(f"A line is longer than {limits.ROW_CHARACTERS:,} characters.")
        yield line


def _telling_sample(file: IO[bytes]) -> bytes:
    """The first block that is not plain ASCII. Reading on checks the file's size and checksum."""
    sample = b""
    while block := file.read(limits.MEGABYTE):
        # End on a whole character: at a line's end, which in UTF-16 has a second byte.
        block += file.readline(limits.ROW_CHARACTERS)
        if len(block) % 2 and b"\0" in block:
            block += file.read(1)
        if not sample and not block.isascii():
            sample = block
        if file.tell() > limits.FILE_BYTES:
            raise TableError(f"The file holds more than {limits.FILE_BYTES:,} bytes. Split it.")
    file.seek(0)
    return sample


def choose_encoding(sample: bytes) -> str:
    if not sample.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        sample = b"\n".join(line for line in sample.splitlines() if not line.isascii())
    # Jokes are full of odd punctuation, so no amount of it may rule an encoding out.
    matches = from_bytes(sample, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False)
    fitting = [name for match in matches for name in match.could_be_from_charset]
    if not fitting:
        raise TableError("This is not text in UTF-8, UTF-16, cp1252 or cp1253. Try --encoding.")
    return "utf-8" if "utf_8" in fitting else fitting[0].replace("_", "-")
