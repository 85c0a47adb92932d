"""What counts as the same word: the one normalisation that everything else builds on."""

import re
import unicodedata

# Accents, then what takes no room on a page: soft hyphens, joiners and variation selectors.
_UNSEEN = re.compile(
    "[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f"
    "\u00ad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff]"
)
APOSTROPHES = "'\u2019\u02bc"
_WORD = re.compile(r"[^\W_]+")
_ASCII_SPACES = bytes(code if chr(code).isalnum() else 32 for code in range(256))


def fold(text: str) -> str:
    """Drop the differences of case, accents, final sigma and Unicode form.

    >>> fold("Ο Τοτός"), fold("CAFÉ")
    ('ο τοτοσ', 'cafe')
    """
    if text.isascii():
        return text.lower()
    return _UNSEEN.sub("", unicodedata.normalize("NFKD", text)).casefold()


def words(text: str) -> list[str]:
    """Return the folded runs of letters and digits. An apostrophe does not end a word.

    >>> words("Don't PANIC, Τοτέ: 42!")
    ['dont', 'panic', 'τοτε', '42']
    """
    folded = fold(text)
    for apostrophe in APOSTROPHES:
        folded = folded.replace(apostrophe, "")
    if folded.isascii():  # Several times quicker than the regular expression.
        return folded.encode().translate(_ASCII_SPACES).decode().split()
    return _WORD.findall(folded)
