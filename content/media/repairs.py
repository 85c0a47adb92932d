"""Mends flaws that browsers overlook and Pillow does not."""

import struct
import zlib
from io import SEEK_CUR, BytesIO
from random import Random
from typing import IO

from PIL import PngImagePlugin

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
PNG_END = b"\0\0\0\0IEND\xaeB`\x82"
PNG_PIXEL_CHUNKS = {b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"acTL", b"fcTL", b"fdAT"}
PNG_DISPLAY_CHUNKS = {b"iCCP", b"cICP", b"eXIf"}
JPEG_END = b"\xff\xd9"
# A JPEG decoder takes these bytes for more of the picture only if some of it is missing.
JPEG_FILLER = Random(0).randbytes(256).replace(b"\xff", b"")


def png_without_metadata(file: IO[bytes]) -> IO[bytes]:
    """Pillow refuses a PNG for text that is very long, or for any chunk with a wrong checksum."""
    file.seek(len(PNG_SIGNATURE))
    copy = BytesIO()
    copy.write(PNG_SIGNATURE)
    while len(header := file.read(8)) == 8 and not header.endswith(b"IEND"):
        length, name = struct.unpack(">I4s", header)
        if name not in PNG_PIXEL_CHUNKS | PNG_DISPLAY_CHUNKS or length >= 2**28:
            file.seek(length + 4, SEEK_CUR)
            continue
        body, checksum = file.read(length), file.read(4)
        if name in PNG_PIXEL_CHUNKS or _is_usable(name, body, checksum):
            copy.writelines((header, body, checksum))
    if len(header) == 8:
        copy.write(PNG_END)
    return copy


def _is_usable(name: bytes, body: bytes, checksum: bytes) -> bool:
    if zlib.crc32(name + body) != int.from_bytes(checksum):
        return False
    if name != b"iCCP":
        return True
    unpacker = zlib.decompressobj()
    try:
        unpacker.decompress(body.partition(b"\0\0")[2], PngImagePlugin.MAX_TEXT_CHUNK)
    except zlib.error:
        return False
    return unpacker.eof


def jpeg_with_end_marker(file: IO[bytes], filler: bytes = b"") -> IO[bytes]:
    file.seek(0)
    return BytesIO(file.read() + filler + JPEG_END)
