"""Text from strangers' files and pages, made fit to store and to print."""

import re
from unicodedata import normalize

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def one_line(text: str, longest: int) -> str:
    return normalize("NFC", " ".join(_UNPRINTABLE.sub(" ", text).split())[:longest])[:longest]
