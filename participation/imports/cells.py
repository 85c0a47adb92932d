"""What the cells of an imported table mean. A ValueError says why one is refused."""

import html
import re
from dataclasses import dataclass
from decimal import Decimal
from html.entities import html5
from pathlib import PurePath

from recommend.text import fold
from voting.models import VALUES

LONGEST_ID = 150
DAY_FIRST = {"day-first": True, "month-first": False}
YES = {"1", "true", "t", "yes", "y", "x", "on", "mature", "nsfw", "ναι", fold("αληθές")}
NO = {"", "0", "false", "f", "no", "n", "off", "-", fold("όχι"), fold("ψευδές")}
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
SPREADSHEET_ERRORS = {"#NAME?", "#VALUE!", "#REF!", "#ERROR!", "#ΟΝΟΜΑ?", "#ΤΙΜΗ!", "#ΑΝΑΦ!"}
# Only with its semicolon, so that "?a=1&region=eu" stays. Numbers often come escaped twice.
ENTITY = re.compile(r"&(?:(?:amp;)?(#\d{1,7};|#[xX][0-9a-fA-F]{1,6};)|(\w{2,32};))")
NUMBER = re.compile(r"[+-]?(\d{1,20}(\.\d{0,30})?|\.\d{1,30})([eE][+-]?\d\d?)?")


class OffScaleError(ValueError):
    pass


def read_name(path: PurePath) -> str:
    """A file's name as text, even if the file system holds other bytes."""
    return path.as_posix().encode(errors="replace").decode()[-LONGEST_ID:]


def read_id(cell: str) -> str:
    """As typed, except that 12.0, which is how data frames save a whole number, is 12."""
    text = cell.strip()
    if len(text) > LONGEST_ID:
        raise ValueError(f"an id may have at most {LONGEST_ID} characters")
    return text[:-2] if text.endswith((".0", ",0")) and text[:-2].isdecimal() else text


def read_text(cell: str) -> str:
    if cell in SPREADSHEET_ERRORS:
        raise ValueError(f"the spreadsheet took a text for a formula, and saved it as {cell}")
    return COLOUR_CODE.sub("", cell)


def unescape_entities(text: str) -> str:
    """Collections that were scraped from web pages still hold their &amp; and &quot;."""
    return ENTITY.sub(
        lambda found: html.unescape(f"&{found[1]}") if found[1] else html5.get(found[2], found[0]),
        text,
    )


def is_no(cell: str) -> bool:
    return fold(cell.strip().removesuffix(".0")) in NO - {"", "-"}


def read_mature(cell: str) -> bool:
    word = fold(cell.strip().removesuffix(".0"))
    if word not in YES | NO:
        raise ValueError(f"mature must be yes or no, not {cell[:40]!r}")
    return word in YES


def read_number(cell: str) -> Decimal:
    text = cell.strip().replace(",", ".").replace("\N{MINUS SIGN}", "-")
    if not NUMBER.fullmatch(digits := text.removesuffix("%")):
        raise ValueError(f"{cell[:40]!r} is not a number")
    return Decimal(digits) / 100 if text.endswith("%") else Decimal(digits)


@dataclass(frozen=True)
class Scale:
    low: Decimal
    high: Decimal


def read_vote(cell: str, scale: Scale | None) -> int:
    """Another scale is cut into ten equal bands, so one to five stars become 1, 3, 6, 8 and 10."""
    if not cell.strip():
        raise ValueError("the vote is missing")
    number = read_number(cell)
    if scale is None:
        if number not in VALUES:
            raise OffScaleError(f"the vote {number} is not a whole number from 1 to 10")
        return int(number)
    if not min(scale.low, scale.high) <= number <= max(scale.low, scale.high):
        raise OffScaleError(f"the vote {number} is not between {scale.low} and {scale.high}")
    return min(10, 1 + int(10 * (number - scale.low) / (scale.high - scale.low)))
