"""Sizes past which a file is refused. All lie well above what real collections need."""

MEGABYTE = 2**20

FILE_BYTES = 2048 * MEGABYTE  # after unpacking
WORKBOOK_BYTES = 512 * MEGABYTE  # after unpacking; a workbook's strings are held in memory
ROW_CHARACTERS = 16 * MEGABYTE
JSON_VALUE_CHARACTERS = 64 * MEGABYTE  # an object that wraps the list of rows is read whole
ROWS_ABOVE_HEADER = 50
BAD_ROWS = 1_000_000

ARCHIVE_BYTES = 20 * 1024 * MEGABYTE  # after unpacking
ARCHIVE_ENTRIES = 100_000
ARCHIVE_LIST_BYTES = 300 * ARCHIVE_ENTRIES
ARCHIVE_DEPTH = 30
SPARE_DISK_BYTES = 200 * MEGABYTE  # left to the database while an archive is unpacked
