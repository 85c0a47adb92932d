"""Cleans up text from imported files and crawled pages."""

import re
from html.entities import html5
from unicodedata import normalize

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_NAMED_REFERENCE = re.compile("&([A-Za-z][A-Za-z0-9]*)([;=]?)")


def one_line(text: str, longest: int) -> str:
    return normalize("NFC", " ".join(_UNPRINTABLE.sub(" ", text).split())[:longest])[:longest]


def escape_bare_ampersands(markup: str) -> str:
    """Escape each & that browsers leave alone in a link. Python reads `&region=` as `®ion=`."""

    def escape(found: re.Match[str]) -> str:
        name, end = found.groups()
        return found[0] if name + end in html5 else f"&amp;{name}{end}"

    return _NAMED_REFERENCE.sub(escape, markup)
