"""The date and time that start a WhatsApp message, written as the phone's locale writes them."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, tzinfo

from tablefiles import TableError
from tablefiles.columns import plain_name

TIME = (
    r"(?P<date>(?P<first>\d{1,4})(?P<separator>[./-]) ?(?P<second>\d\d?)[./-] ?(?P<third>\d{1,4}))"
    r"[.,،]{0,2}\s(?P<before>[^\d\[\]]{0,12}?)"
    r"(?P<hour>\d\d?)[:.](?P<minute>\d\d)(?:[:.](?P<seconds>\d\d))?(?P<after>[^\d\[\]:–-]{0,12}?)"
)
MORNING = {"am", "πμ", "vorm", "上午"}
AFTERNOON = {"pm", "μμ", "nachm", "下午"}
# Words that only join a date to its time.
JOINING = {"", "a", "as", "um", "klo", "kl"}
DATE_IN_FILE_NAME = re.compile(r"[A-Z]-20\d\d-?(\d\d)-?(\d\d)-")


def settle_order(starts: Iterable[tuple[int, re.Match[str], str]]) -> bool:
    """Whether days come before months, from a day past the 12th or from a file's name."""
    doubt = ""
    by_file_name = None
    for line, start, text in starts:
        first, second = int(start["first"]), int(start["second"])
        if len(start["first"]) == 4 or start["separator"] == "." or first > 12:
            return True
        if second > 12:
            return False
        if first != second:
            doubt = doubt or f"Line {line} has the date {start['date']}"
            if named := DATE_IN_FILE_NAME.search(text):
                month_and_day = int(named[1]), int(named[2])
                readings = {(second, first): True, (first, second): False}
                by_file_name = readings.get(month_and_day, by_file_name)
    if doubt and by_file_name is None:
        raise TableError(
            f"{doubt}, which can be read in two ways. Add --dates day-first or --dates month-first."
        )
    return by_file_name is not False


def parse_time(start: re.Match[str], day_first: bool, line: int, zone: tzinfo) -> datetime:
    """A time in UTC. The export names no zone, so the phone's clock is taken to be in `zone`."""
    first, second, third = (int(start[part]) for part in ("first", "second", "third"))
    if len(start["first"]) == 4:
        year, month, day = first, second, third
    else:
        day, month = (first, second) if day_first else (second, first)
        year = third if third > 99 else 2000 + third
    hour = int(start["hour"])
    half = plain_name(start["before"] + start["after"])
    if half in MORNING | AFTERNOON:
        hour = hour % 12 + 12 * (half in AFTERNOON)
    elif half not in JOINING:
        raise TableError(
            f"Line {line} gives the time of day as {half!r}. "
            "Set the phone's clock to 24 hours, and export the chat again."
        )
    minute, seconds = int(start["minute"]), int(start["seconds"] or 0)
    try:
        return datetime(year, month, day, hour, minute, seconds, tzinfo=zone).astimezone(UTC)
    except (ValueError, OverflowError) as error:
        raise TableError(f"Line {line} has the date {start['date']}, but {error}.") from error
