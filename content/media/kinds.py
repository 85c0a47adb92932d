"""Tell a file's format from its first bytes. Its name and declared type are never trusted.

Only the decoder named here sees the file, so a playlist posing as a video cannot make FFmpeg
open other files or addresses.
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
    "mp3": rb"ID3[\x02-\x04]|\0*\xff[\xe2\xe3\xf2\xf3\xfa\xfb]",
}
SIGNATURES = PICTURE_SIGNATURES | RECORDING_SIGNATURES
HEAD_BYTES = 2048


def read_format(file: IO[bytes]) -> str | None:
    file.seek(0)
    head = file.read(HEAD_BYTES)
    file.seek(0)
    for name, signature in SIGNATURES.items():
        if re.match(signature, head, re.DOTALL):
            return name
    return None


def looks_like_media(file: IO[bytes]) -> bool:
    return read_format(file) is not None
