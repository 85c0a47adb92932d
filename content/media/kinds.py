"""Tell a file's format from its first bytes. Its name and declared type are never trusted.

Only the decoder named here sees the file, so a playlist posing as a video cannot make FFmpeg
open other files or URLs.
"""

import re
from typing import IO

# Pillow's names for pictures and FFmpeg's for recordings. The first match wins.
PICTURE_SIGNATURES = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG\r\n\x1a\n",
    "GIF": rb"GIF8[79]a",
    "WEBP": rb"RIFF....WEBP",
    "AVIF": rb"\0...ftyp(....){0,8}avi[fs]",
    "HEIF": rb"\0...ftyp(hei[cxms]|hev[cx]|m[is]f1)",
}
RECORDING_SIGNATURES = {
    "mov": rb"\0...(ftyp|wide|free|skip)|....(moov\0|mdat)",
    "matroska": rb"\x1a\x45\xdf\xa3",
    "ogg": rb"OggS\0",
    "wav": rb"RIFF....WAVE",
    "flac": rb"fLaC",
    "aac": rb"\xff[\xf1\xf9]",
    "mp3": rb"\0*\xff[\xe2\xe3\xf2\xf3\xfa\xfb]",
}
SIGNATURES = PICTURE_SIGNATURES | RECORDING_SIGNATURES
HEAD_BYTES = 2048
ID3_TAG = re.compile(rb"ID3[\x02-\x04].(.)([\0-\x7f]{4})", re.DOTALL)
TAGGED_FORMATS = {"flac", "aac"}
CONTENT_TYPES = {
    "jpg": "image/jpeg",
    "png": "image/png",
    "webp": "image/webp",
    "avif": "image/avif",
    "mp3": "audio/mpeg",
    "m4a": "audio/mp4",
    "mp4": "video/mp4",
}


def read_format(file: IO[bytes]) -> str | None:
    head = _read_head(file, 0)
    if not (tag := ID3_TAG.match(head)):
        return _match(head)
    # Taggers put ID3 in front of other sound too. Its length has seven bits in each byte.
    length = sum(byte << 7 * place for place, byte in enumerate(reversed(tag[2])))
    has_footer = ord(tag[1]) & 0x10
    format = _match(_read_head(file, length + (20 if has_footer else 10)))
    return format if format in TAGGED_FORMATS else "mp3"


def _read_head(file: IO[bytes], start: int) -> bytes:
    file.seek(start)
    head = file.read(HEAD_BYTES)
    file.seek(0)
    return head


def _match(head: bytes) -> str | None:
    for name, signature in SIGNATURES.items():
        if re.match(signature, head, re.DOTALL):
            return name
    return None


def content_type_of(stored_name: str) -> str:
    return CONTENT_TYPES[stored_name.rpartition(".")[2]]


def looks_like_media(file: IO[bytes]) -> bool:
    return read_format(file) is not None
