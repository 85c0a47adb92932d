"""Read a column of times in the spellings that exports and spreadsheets use."""

import re
import warnings
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta, tzinfo

from dateutil import parser

from tablefiles.columns import Row, plain_name
from tablefiles.errors import TableError

# Days since 1900, or seconds (to nanoseconds) since 1970; not 20241231 or 202412311830.
NUMBER = re.compile(r"(\d{5}|\d{9,10}|(?!20)\d{12,13}|\d{15,19})([.,]\d+)?")
YEAR_LAST = re.compile(r"(?<![\d:./-])(\d\d?)([./ -]) ?(\d\d?)(?:[./ -] ?\d{4}|(?! )\2\d\d)(?!\d)")
# JavaScript follows the offset with the zone's name, in the browser's language.
ZONE_NAME = re.compile(r"(?<=[+-]\d{4}) \([^()]*\)$")
SPREADSHEET_EPOCH = datetime(1899, 12, 30)  # noqa: DTZ001
UNIX_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
NO_DATE = datetime(1, 1, 1)  # noqa: DTZ001
GREEK_WORD = re.compile("[Ά-ώ][Ά-ώ.]*")
ENGLISH_BY_OPENING = {
    "πμ": "AM", "μμ": "PM", "ιαν": "Jan", "φεβ": "Feb", "μαρ": "Mar", "απρ": "Apr", "μαι": "May",
    "ιουν": "Jun", "ιουλ": "Jul", "αυγ": "Aug", "σεπ": "Sep", "οκτ": "Oct", "νοε": "Nov",
    "δεκ": "Dec", "δευ": "Mon", "τρι": "Tue", "τετ": "Wed", "πεμ": "Thu", "παρ": "Fri",
    "σαβ": "Sat", "κυρ": "Sun",
}  # fmt: skip


def parse_time(text: str, day_first: Callable[[], bool], zone: tzinfo = UTC) -> datetime:
    """A time in UTC. One that names no zone is taken to be in `zone`. Raises ValueError.

    `day_first` is called only for dates such as 01/02/2024.
    """
    try:
        time = _parse(ZONE_NAME.sub("", text.strip()), day_first)
        time = time.replace(tzinfo=time.tzinfo or zone).astimezone(UTC)
    except (ValueError, ArithmeticError, parser.UnknownTimezoneWarning) as error:
        raise ValueError(f"{text[:40]!r} is not a time; write it like 2024-12-31 18:30") from error
    return time


def is_day_first(rows: Iterable[Row], column: int) -> bool:
    """Tell the order of day and month from the first date that can be read only one way."""
    doubt = None
    for line, cells in rows:
        if match := YEAR_LAST.search(cells[column]):
            first, second = int(match[1]), int(match[3])
            if (first > 12) != (second > 12):
                return first > 12
            if first != second and not doubt:
                doubt = f"Line {line} has the date {match[0]}, which can be read in two ways."
    if doubt:
        raise TableError(f"{doubt} Add --dates day-first or --dates month-first.")
    return True


def _parse(text: str, day_first: Callable[[], bool]) -> datetime:
    if len(text) > 64 or (len(text) == 6 and text.isdecimal()):  # 010224 has three readings.
        raise ValueError
    if NUMBER.fullmatch(text):
        return _from_number(float(text.replace(",", ".")))
    try:
        return datetime.fromisoformat(text)  # Far quicker than the general parser.
    except ValueError:
        return _from_words(text, day_first)


def _from_number(number: float) -> datetime:
    if number < 100_000:
        return SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    while number > 1e11:  # Milliseconds, microseconds or nanoseconds.
        number /= 1000
    return UNIX_EPOCH + timedelta(seconds=number)


def _from_words(text: str, day_first: Callable[[], bool]) -> datetime:
    match = YEAR_LAST.search(text)
    starts_with_day = match is not None and (match[2] == "." or day_first())
    if match and int(match[3] if starts_with_day else match[1]) > 12:
        raise ValueError  # The parser would swap day and month for this row alone.
    text = GREEK_WORD.sub(_in_english, text)
    # The parser reads GMT+2 in the POSIX way, as two hours behind; people mean ahead.
    text = re.sub(r"(?:GMT|UTC)(?=[+-]\d)", "", text)
    with warnings.catch_warnings(action="error", category=parser.UnknownTimezoneWarning):
        time = parser.parse(text, dayfirst=starts_with_day, default=NO_DATE)
    if time.year == NO_DATE.year:
        raise ValueError
    return time


def _in_english(word: re.Match[str]) -> str:
    plain = plain_name(word[0])
    return ENGLISH_BY_OPENING.get(plain[:4]) or ENGLISH_BY_OPENING.get(plain[:3], word[0])
