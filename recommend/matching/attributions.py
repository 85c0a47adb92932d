"""A quotation's closing "-- Author", which says nothing of whether two texts are alike."""

import re

LONGEST = 250
_OWN_LINE = re.compile(r"\n[ \t]*-- ?[^\s-]")
_NAME = re.compile(r"(?<=[.!\"”»])\s{1,9}(?:--|[-–—―~]) ?((?:[\w.'’-]{1,30} ){1,4}\w{1,30})$")


def split_attribution(text: str) -> tuple[str, str]:
    """Return the text and its attribution, if it has one. A dialogue's last line is none.

    >>> split_attribution("Stay damp. - Frederick Frog")
    ('Stay damp.', ' - Frederick Frog')
    >>> split_attribution("- Who is there?\\n- Only Freddy")[1]
    ''
    """
    text = text.rstrip()
    start = max(len(text) - LONGEST, 0)
    found = _OWN_LINE.search(text, start)
    if not found or len(_OWN_LINE.findall(f"\n{text}")) > 1:
        found = _NAME.search(text, start)
        if not found or not found[1].istitle():
            return text, ""
    return text[: found.start()], text[found.start() :]
