"""Excel workbooks. The table is on the first visible sheet that has the header."""

import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import date
from itertools import islice
from typing import IO, Any

from tablefiles import limits
from tablefiles.columns import Column, Header, Rows, best_header, missing_columns
from tablefiles.errors import TableError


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
        yield from header.pick(_read_sheet(sheet))


def _read_sheet(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    with _plain_errors():
        sheet.reset_dimensions()  # Some programs state the sheet's size wrongly.
        for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
            yield line, [_as_text(value) for value in values]


def _as_text(value: object) -> str:
    match value:
        case None:
            return ""
        case str():
            return value.replace("_x000D_", "\r")  # Excel's spelling of a carriage return.
        case float() if value.is_integer():
            return str(int(value))
        case date():
            return value.isoformat()
        case _:
            return str(value)


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except TableError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise.
        raise TableError(f"This is not a readable .xlsx workbook: {error}") from error
