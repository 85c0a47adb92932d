"""Excel workbooks. The table is on the first visible sheet that has the header."""

import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import date
from decimal import Decimal
from itertools import islice
from typing import IO, Any

from tablefiles import limits
from tablefiles.columns import Column, Header, Rows, best_header, missing_columns, note_unused
from tablefiles.errors import TableError

# How a workbook spells a character that XML cannot hold, or two halves of one.
ESCAPES = re.compile(r"(?:_x[0-9A-Fa-f]{4}_)+")
# A number format such as 000, 0.00, 0% or 000\-000. Other formats only decorate the number.
DIGITS_FORMAT = re.compile(r"(?P<whole>0(?:[0 /-]*0)?)(?:\.(?P<decimals>0+))?(?P<percent>%?)")


def read_workbook(file: IO[bytes], columns: Sequence[Column], notes: list[str]) -> Rows:
    import openpyxl  # Slow to import, and most tables are not workbooks.

    with _plain_errors():
        if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > limits.WORKBOOK_BYTES:
            raise TableError(
                f"The workbook unpacks to over {limits.WORKBOOK_BYTES:,} bytes. Save it as CSV."
            )
        with warnings.catch_warnings(action="ignore"):  # They are about styles.
            workbook = openpyxl.load_workbook(file, read_only=True, data_only=True)
    with closing(workbook):
        seen: list[Sequence[str]] = []
        tables = []
        for sheet in workbook.worksheets:
            if sheet.sheet_state == "visible":
                head = list(islice(_read_sheet(sheet), limits.ROWS_ABOVE_HEADER + 1))
                seen += [cells for _, cells in head]
                if header := best_header(Header(line, cells, columns) for line, cells in head):
                    tables.append((sheet, header))
        if not tables:
            raise missing_columns(columns, seen)
        (sheet, header), *others = tables
        notes += [
            f"Only the sheet '{sheet.title}' was read. Save '{other.title}' as a file of its own."
            for other, _ in others
        ]
        note_unused(header.unused, notes)
        yield from header.pick(_read_sheet(sheet))


def _read_sheet(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    for line, cells in enumerate(_rows(sheet), 1):
        yield line, [_as_shown(*cell) for cell in cells]


def _rows(sheet: Any) -> Iterator[list[tuple[object, str]]]:
    """Each cell's value, and its format if it is a number."""
    with _plain_errors():
        sheet.reset_dimensions()  # Some programs state the sheet's size wrongly.
        for cells in sheet.iter_rows():
            yield [
                (cell.value, cell.number_format if isinstance(cell.value, int | float) else "")
                for cell in cells
            ]


def _as_shown(value: object, number_format: str) -> str:
    match value:
        case None:
            return ""
        case str():
            # A vertical tab is the line break of text that was pasted from Word.
            return ESCAPES.sub(_unescape, value).replace("\v", "\n")
        case bool():
            return str(value).upper()
        case int() | float() if shape := DIGITS_FORMAT.fullmatch(
            number_format.replace("\\", "").replace('"', "")
        ):
            return _format_number(Decimal(str(value)), shape)
        case float() if value.is_integer():
            return str(int(value))
        case date():
            return value.isoformat()
        case _:
            return str(value)


def _unescape(escapes: re.Match[str]) -> str:
    digits = escapes[0].replace("_x", "").replace("_", "")
    return bytes.fromhex(digits).decode("utf-16-be", errors="replace")


def _format_number(number: Decimal, shape: re.Match[str]) -> str:
    """With the format's zeros. Digits that the sheet rounds away are kept."""
    scaled = abs(number) * (100 if shape["percent"] else 1)
    digits, _, decimals = f"{scaled.normalize():f}".partition(".")
    decimals = decimals.ljust(len(shape["decimals"] or ""), "0")
    places = shape["whole"].count("0")
    digits = digits.zfill(places)
    whole = digits[:-places] + shape["whole"].replace("0", "{}").format(*digits[-places:])
    return "-" * (number < 0) + whole + f".{decimals}" * bool(decimals) + shape["percent"]


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except (TableError, MemoryError, ImportError):  # The last two are not the file's fault.
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise.
        raise TableError(f"This is not a readable .xlsx workbook: {error}") from error
