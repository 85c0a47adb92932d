"""Read tables as people really save them, and write CSV that is safe in a spreadsheet."""

from tablefiles.columns import Column
from tablefiles.errors import BadRow, TableError
from tablefiles.reading import Table, open_table
from tablefiles.writing import write_table

__all__ = ["BadRow", "Column", "Table", "TableError", "open_table", "write_table"]
