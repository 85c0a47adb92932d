"""Read tables as people really save them, and write CSV that is safe in a spreadsheet."""

from tables.columns import Column
from tables.errors import BadRow, TableError
from tables.reading import Table, open_table
from tables.writing import write_table

__all__ = ["BadRow", "Column", "Table", "TableError", "open_table", "write_table"]
